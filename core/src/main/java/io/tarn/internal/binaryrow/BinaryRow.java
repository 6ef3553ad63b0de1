package io.tarn.internal.binaryrow;

import io.tarn.data.Batch;
import io.tarn.data.BytesBuilder;
import io.tarn.data.IntBuilder;
import io.tarn.data.LongBuilder;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.data.WideBuilder;
import io.tarn.error.TarnException;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable row of scalar values in its serialised form: a big-endian field count, a header of null bits, an 8-byte
 * slot for each field, and a variable part. Equal values give equal bytes, so a row can key a map.
 */
public final class BinaryRow implements Serializable {
    /** The row without fields: the partition of an unpartitioned table, or the key of an append table. */
    public static final BinaryRow EMPTY = new BinaryRow(new byte[12]);

    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    /** Offsets in the row count from the end of the field count. */
    static final int START = Integer.BYTES;

    private static final long serialVersionUID = 1;

    private final byte[] bytes;
    private transient int hash;

    /** Takes ownership of the serialised form. */
    public BinaryRow(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Encodes one row of the given columns. A nested column is stored as null. */
    public static BinaryRow of(RowType type, List<Vector> columns, int row) {
        return new BinaryRowEncoder(type).encode(columns, row).toRow();
    }

    /** Decodes rows of one type into columns. */
    public static Batch toBatch(RowType type, List<BinaryRow> rows) {
        List<Vector> columns = new ArrayList<>(type.size());
        for (int field = 0; field < type.size(); field++) {
            VectorBuilder column = VectorBuilder.of(type.typeAt(field));
            column.reserve(rows.size());
            for (BinaryRow row : rows) {
                row.copyField(field, type.typeAt(field), column);
            }
            columns.add(column.build());
        }
        return new Batch(type, rows.size(), columns);
    }

    static int headerBytes(int fieldCount) {
        return (fieldCount + 71) / 64 * 8;
    }

    /** The serialised form. Do not modify it. */
    public byte[] bytes() {
        return bytes;
    }

    public int fieldCount() {
        check(bytes.length >= START);
        int count = (bytes[0] << 24) | ((bytes[1] & 0xFF) << 16) | ((bytes[2] & 0xFF) << 8) | (bytes[3] & 0xFF);
        check(count >= 0 && count <= bytes.length / 8 && START + headerBytes(count) + 8L * count <= bytes.length);
        return count;
    }

    /** Adds one field's value to a builder of its type. */
    public void copyField(int field, DataType type, VectorBuilder target) {
        int count = fieldCount();
        check(field < count);
        if ((bytes[START + (field + 8) / 8] & (1 << (field % 8))) != 0 || !(type instanceof ScalarType scalar)) {
            target.addNull();
            return;
        }
        int slotAt = START + headerBytes(count) + 8 * field;
        long slot = (long) LONGS.get(bytes, slotAt);

        if (target instanceof IntBuilder ints) {
            ints.add(
                    switch (type.kind()) {
                        case BOOLEAN, TINYINT -> (byte) slot;
                        case SMALLINT -> (short) slot;
                        default -> (int) slot;
                    });
        } else if (target instanceof BytesBuilder strings) {
            int length = slot < 0 ? (int) (slot >>> 56) & 0x7F : (int) slot;
            check(slot >= 0 || length < Long.BYTES);
            strings.add(bytes, slot < 0 ? slotAt : pointedAt(slot, length), length);
        } else if (target instanceof LongBuilder longs) {
            boolean micros = type.kind().isTimestamp() && scalar.tickDigits() == 6;
            longs.add(micros ? (long) LONGS.get(bytes, pointedAt(slot, Long.BYTES)) * 1000 + (int) slot / 1000 : slot);
        } else if (type.kind() == TypeKind.DECIMAL) {
            check((int) slot > 0 && (int) slot <= 2 * Long.BYTES);
            ((WideBuilder) target).add(new BigInteger(bytes, pointedAt(slot, (int) slot), (int) slot));
        } else {
            ((WideBuilder) target).add((long) LONGS.get(bytes, pointedAt(slot, Long.BYTES)), slot & 0xFFFFFFFFL);
        }
    }

    /** Where the bytes start that a slot points at. */
    private int pointedAt(long slot, int length) {
        long start = START + (slot >>> 32);
        check(length >= 0 && start + length <= bytes.length);
        return (int) start;
    }

    private static void check(boolean holds) {
        if (!holds) {
            throw TarnException.corruptFile("a manifest", "a partition, key or bound in it is damaged", null);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof BinaryRow row && Arrays.equals(bytes, row.bytes));
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = Murmur.hash(bytes, START, Math.max(0, bytes.length - START) & ~7);
        }
        return hash;
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes);
    }
}
