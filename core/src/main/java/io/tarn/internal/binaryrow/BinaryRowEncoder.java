package io.tarn.internal.binaryrow;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Encodes and hashes rows of one type in a reused buffer. Not thread-safe. */
public final class BinaryRowEncoder {
    private static final int START = BinaryRow.START;

    private final DataType[] types;
    private final int headerBytes;
    private final int fixedBytes;
    private byte[] buffer;
    /** The length of the current row, without the field count. */
    private int length;

    public BinaryRowEncoder(RowType type) {
        types = type.children().toArray(new DataType[0]);
        headerBytes = BinaryRow.headerBytes(types.length);
        fixedBytes = headerBytes + 8 * types.length;
        buffer = ByteBuffer.allocate(START + fixedBytes + 64)
                .putInt(types.length)
                .array();
    }

    /** Sets {@code hashes} to the format's hash of each row. */
    public void hashAll(List<Vector> columns, int rowCount, int[] hashes) {
        if (!isAllSlots(columns)) {
            for (int row = 0; row < rowCount; row++) {
                hashes[row] = encode(columns, row).hash();
            }
            return;
        }
        int state = Murmur.SEED;
        for (int at = 0; at < headerBytes; at += 8) {
            state = Murmur.mix(state, 0);
        }
        Arrays.fill(hashes, 0, rowCount, state);
        for (int field = 0; field < types.length; field++) {
            mixColumn(types[field], columns.get(field), rowCount, hashes);
        }
        for (int row = 0; row < rowCount; row++) {
            hashes[row] = Murmur.finish(hashes[row], fixedBytes);
        }
    }

    /** Whether every value lies in its slot as it lies in its vector, so that rows can be hashed column by column. */
    private boolean isAllSlots(List<Vector> columns) {
        for (int field = 0; field < types.length; field++) {
            Vector column = columns.get(field);
            if (column.nulls() != null
                    || !(column instanceof IntVector || column instanceof LongVector)
                    || reservedBytes(types[field]) > 0) {
                return false;
            }
        }
        return true;
    }

    private static void mixColumn(DataType type, Vector column, int rowCount, int[] hashes) {
        if (column instanceof IntVector ints) {
            int[] values = ints.values();
            long mask = slotMask(type);
            for (int row = 0; row < rowCount; row++) {
                hashes[row] = Murmur.mix(hashes[row], values[row] & mask);
            }
        } else {
            long[] values = ((LongVector) column).values();
            for (int row = 0; row < rowCount; row++) {
                hashes[row] = Murmur.mix(hashes[row], values[row]);
            }
        }
    }

    /** Makes one row of the columns the current row. */
    public BinaryRowEncoder encode(List<Vector> columns, int row) {
        for (int at = 0; at < headerBytes; at += 8) {
            BinaryRow.LONGS.set(buffer, START + at, 0L);
        }
        length = fixedBytes;
        for (int field = 0; field < types.length; field++) {
            Vector column = columns.get(field);
            long slot;
            if (column.isNull(row) || !(types[field] instanceof ScalarType type)) {
                buffer[START + (field + 8) / 8] |= (byte) (1 << (field % 8));
                int reserved = reservedBytes(types[field]);
                slot = reserved == 0 ? 0 : (long) allocate(reserved) << 32;
            } else {
                slot = slotOf(type, column, row);
            }
            BinaryRow.LONGS.set(buffer, START + headerBytes + 8 * field, slot);
        }
        return this;
    }

    public int hash() {
        return Murmur.hash(buffer, START, length);
    }

    /** The length of the current row in longs. Equal rows have equal words. */
    public int wordCount() {
        return length / Long.BYTES;
    }

    public long word(int index) {
        return (long) BinaryRow.LONGS.get(buffer, START + Long.BYTES * index);
    }

    public BinaryRow toRow() {
        return new BinaryRow(Arrays.copyOf(buffer, START + length));
    }

    /** Whether the current row equals another. */
    public boolean matches(BinaryRow row) {
        return Arrays.equals(buffer, 0, START + length, row.bytes(), 0, row.bytes().length);
    }

    private long slotOf(ScalarType type, Vector column, int row) {
        if (column instanceof IntVector ints) {
            return ints.get(row) & slotMask(type);
        }
        if (column instanceof BytesVector strings) {
            long span = strings.spanAt(row);
            return bytesSlot(strings.data(), BytesVector.startOf(span), BytesVector.lengthOf(span));
        }
        if (column instanceof LongVector longs) {
            long value = longs.get(row);
            return reservedBytes(type) == 0
                    ? value
                    : timestampSlot(Math.floorDiv(value, 1000), Math.floorMod(value, 1000) * 1000L);
        }
        WideVector wide = (WideVector) column;
        if (type.kind() != TypeKind.DECIMAL) {
            return timestampSlot(wide.high()[row], wide.low()[row]);
        }
        byte[] unscaled = wide.getBigInteger(row).toByteArray();
        return pointerTo(unscaled, 0, unscaled.length, reservedBytes(type));
    }

    private long bytesSlot(byte[] data, int start, int count) {
        if (count >= 8) {
            return pointerTo(data, start, count, (count + 7) & ~7);
        }
        long slot = (0x80L | count) << 56;
        for (int i = 0; i < count; i++) {
            slot |= (data[start + i] & 0xFFL) << (8 * i);
        }
        return slot;
    }

    private long pointerTo(byte[] data, int start, int count, int paddedCount) {
        int offset = allocate(paddedCount);
        System.arraycopy(data, start, buffer, START + offset, count);
        return ((long) offset << 32) | count;
    }

    private long timestampSlot(long millis, long nanosOfMilli) {
        int offset = allocate(8);
        BinaryRow.LONGS.set(buffer, START + offset, millis);
        return ((long) offset << 32) | nanosOfMilli;
    }

    /** Appends zeroed bytes, a multiple of 8, to the variable part. */
    private int allocate(int count) {
        int offset = length;
        length += count;
        if (START + length > buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.max(START + length, 2 * buffer.length));
        }
        for (int at = offset; at < length; at += 8) {
            BinaryRow.LONGS.set(buffer, START + at, 0L);
        }
        return offset;
    }

    /** What a value takes in the variable part even when it is null. */
    private static int reservedBytes(DataType type) {
        if (type.kind() == TypeKind.DECIMAL) {
            return type.layout() == Layout.WIDE ? 16 : 0;
        }
        return type.kind().isTimestamp() && ((ScalarType) type).precision() > 3 ? 8 : 0;
    }

    /** Numbers keep their natural width, without sign extension. */
    private static long slotMask(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT -> 0xFFL;
            case SMALLINT -> 0xFFFFL;
            default -> 0xFFFFFFFFL;
        };
    }
}
