package io.tarn.internal.sort;

import io.tarn.data.Batch;
import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Spells columns that may hold nulls as keys that hold none, and sort with nulls first. */
public final class NullableKeys {
    private NullableKeys() {}

    /** For each column, a flag that says whether it has a value, and then the value. */
    public static List<DataType> typesOf(RowType columns) {
        return columns.children().stream()
                .flatMap(type -> Stream.<DataType>of(DataTypes.INT, type))
                .toList();
    }

    public static List<Vector> of(Batch columns) {
        List<Vector> keys = new ArrayList<>();
        for (Vector column : columns.columns()) {
            int[] present = new int[column.size()];
            Arrays.setAll(present, row -> column.isNull(row) ? 0 : 1);
            keys.add(new IntVector(present.length, present, null));
            keys.add(column.nulls() == null ? column : zeroed(column, present));
        }
        return keys;
    }

    /** What lies under a null is arbitrary, and must not order rows. */
    private static Vector zeroed(Vector column, int[] present) {
        int size = present.length;
        if (column instanceof IntVector ints) {
            int[] values = new int[size];
            Arrays.setAll(values, row -> ints.get(row) * present[row]);
            return new IntVector(size, values, null);
        }
        if (column instanceof LongVector longs) {
            return new LongVector(size, zeroed(longs.values(), present), null);
        }
        if (column instanceof WideVector wide) {
            return new WideVector(size, zeroed(wide.high(), present), zeroed(wide.low(), present), null);
        }
        BytesVector bytes = (BytesVector) column;
        long[] spans = new long[size];
        Arrays.setAll(spans, row -> present[row] == 0 ? 0 : bytes.spanAt(row));
        return new BytesVector(size, bytes.data(), spans, null);
    }

    private static long[] zeroed(long[] values, int[] present) {
        long[] result = new long[present.length];
        Arrays.setAll(result, row -> values[row] * present[row]);
        return result;
    }
}
