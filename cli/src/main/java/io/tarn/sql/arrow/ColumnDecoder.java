package io.tarn.sql.arrow;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.ListVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.data.WideVector;
import io.tarn.error.TarnException;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import io.tarn.types.TypeKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.jspecify.annotations.Nullable;

/** Copies an Arrow vector as DuckDB exports it: decimals of 128 bits, and timestamps in micro- or nanoseconds. */
final class ColumnDecoder {
    private ColumnDecoder() {}

    /** @param parentNulls the rows at which an enclosing row is null */
    static Vector decode(DataType type, FieldVector source, int count, boolean @Nullable [] parentNulls) {
        if (count == 0) {
            return VectorBuilder.of(type).build();
        }
        boolean[] nulls = nulls(source, count, parentNulls);
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT -> new IntVector(count, widen(type, source.getDataBuffer(), count), nulls);
            case INT, FLOAT -> new IntVector(count, ints(source.getDataBuffer(), count), nulls);
            case DATE -> dates(ints(source.getDataBuffer(), count), nulls);
            case BIGINT, DOUBLE -> new LongVector(count, longs(source.getDataBuffer(), count), nulls);
            case DECIMAL -> decimals(type, longs(source.getDataBuffer(), 2 * count), nulls);
            case TIMESTAMP, TIMESTAMP_LTZ -> timestamps(type, longs(source.getDataBuffer(), count), nulls);
            case CHAR, VARCHAR, BINARY, VARBINARY -> bytes(source, count, nulls);
            case ARRAY, MAP, MULTISET -> lists(type, source, count, nulls);
            case ROW -> new RowVector(count, fields(type, source.getChildrenFromFields(), count, nulls), nulls);
            case TIME -> throw new IllegalArgumentException("A time of day arrives as text, with all its digits");
        };
    }

    private static List<Vector> fields(DataType row, List<FieldVector> sources, int count, boolean @Nullable [] nulls) {
        List<DataType> types = row.children();
        List<Vector> fields = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            fields.add(decode(types.get(i), sources.get(i), count, nulls));
        }
        return fields;
    }

    private static boolean @Nullable [] nulls(FieldVector source, int count, boolean @Nullable [] parentNulls) {
        if (source.getNullCount() == 0) {
            return parentNulls;
        }
        ByteBuffer validity = view(source.getValidityBuffer(), (count + 7) / 8);
        boolean[] nulls = parentNulls == null ? new boolean[count] : parentNulls.clone();
        for (int i = 0; i < count; i++) {
            nulls[i] |= bit(validity, i) == 0;
        }
        return nulls;
    }

    private static int[] widen(DataType type, ArrowBuf buffer, int count) {
        int[] values = new int[count];
        if (type.kind() == TypeKind.BOOLEAN) {
            ByteBuffer bits = view(buffer, (count + 7) / 8);
            Arrays.setAll(values, i -> bit(bits, i));
        } else if (type.kind() == TypeKind.TINYINT) {
            ByteBuffer bytes = view(buffer, count);
            Arrays.setAll(values, bytes::get);
        } else {
            ShortBuffer shorts = view(buffer, count * Short.BYTES).asShortBuffer();
            Arrays.setAll(values, shorts::get);
        }
        return values;
    }

    private static Vector dates(int[] days, boolean @Nullable [] nulls) {
        IntVector dates = new IntVector(days.length, days, nulls);
        for (int i = 0; i < days.length; i++) {
            if (Math.abs(days[i]) == Integer.MAX_VALUE && !dates.isNull(i)) {
                throw infinite();
            }
        }
        return dates;
    }

    private static Vector decimals(DataType type, long[] halves, boolean @Nullable [] nulls) {
        long[] low = new long[halves.length / 2];
        Arrays.setAll(low, i -> halves[2 * i]);
        if (type.layout() == Layout.LONG) {
            return new LongVector(low.length, low, nulls);
        }
        long[] high = new long[low.length];
        Arrays.setAll(high, i -> halves[2 * i + 1]);
        return new WideVector(low.length, high, low, nulls);
    }

    private static Vector timestamps(DataType type, long[] ticks, boolean @Nullable [] nulls) {
        LongVector timestamps = new LongVector(ticks.length, ticks, nulls);
        for (int i = 0; i < ticks.length; i++) {
            if (Math.abs(ticks[i]) == Long.MAX_VALUE && !timestamps.isNull(i)) {
                throw infinite();
            }
        }
        if (type.layout() == Layout.LONG) {
            return timestamps;
        }
        long[] millis = new long[ticks.length];
        for (int i = 0; i < ticks.length; i++) {
            millis[i] = Math.floorDiv(ticks[i], 1_000_000);
            ticks[i] = Math.floorMod(ticks[i], 1_000_000);
        }
        return new WideVector(ticks.length, millis, ticks, nulls);
    }

    private static TarnException infinite() {
        return TarnException.invalidData("An infinite date or timestamp has no Tarn type. Cast it to VARCHAR.");
    }

    private static Vector bytes(FieldVector source, int count, boolean @Nullable [] nulls) {
        int[] offsets = ints(source.getOffsetBuffer(), count + 1);
        byte[] data = new byte[offsets[count] + Long.BYTES];
        view(source.getDataBuffer(), offsets[count]).get(data, 0, offsets[count]);
        long[] spans = new long[count];
        for (int i = 0; i < count; i++) {
            spans[i] = BytesVector.span(offsets[i], nulls != null && nulls[i] ? 0 : offsets[i + 1] - offsets[i]);
        }
        return new BytesVector(count, data, spans, nulls);
    }

    private static Vector lists(DataType type, FieldVector source, int count, boolean @Nullable [] nulls) {
        int[] offsets = ints(source.getOffsetBuffer(), count + 1);
        Vector elements =
                decode(type.children().get(0), source.getChildrenFromFields().get(0), offsets[count], null);
        if (nulls == null && offsets[0] == 0) {
            return new ListVector(count, offsets, elements, null);
        }
        // Arrow lets a null row hold elements, and Tarn does not.
        int[] kept = new int[offsets[count]];
        int[] keptOffsets = new int[count + 1];
        int total = 0;
        for (int row = 0; row < count; row++) {
            for (int i = offsets[row]; i < offsets[row + 1] && (nulls == null || !nulls[row]); i++) {
                kept[total++] = i;
            }
            keptOffsets[row + 1] = total;
        }
        return new ListVector(count, keptOffsets, elements.take(kept, 0, total, null), nulls);
    }

    private static int[] ints(ArrowBuf buffer, int count) {
        int[] values = new int[count];
        view(buffer, count * Integer.BYTES).asIntBuffer().get(values);
        return values;
    }

    private static long[] longs(ArrowBuf buffer, int count) {
        long[] values = new long[count];
        view(buffer, count * Long.BYTES).asLongBuffer().get(values);
        return values;
    }

    private static int bit(ByteBuffer bits, int index) {
        return (bits.get(index >>> 3) >> (index & 7)) & 1;
    }

    private static ByteBuffer view(ArrowBuf buffer, int length) {
        return buffer.nioBuffer(0, length).order(ByteOrder.nativeOrder());
    }
}
