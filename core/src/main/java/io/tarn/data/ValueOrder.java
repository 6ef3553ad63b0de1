package io.tarn.data;

import io.tarn.types.TypeKind;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The order of keys and statistics: numbers and times by value, text and binary by unsigned bytes, and floating point
 * as {@link Double#compare}, so that -0.0 is below 0.0 and NaN is last.
 */
public final class ValueOrder {
    private ValueOrder() {}

    /** Compares two scalar values, neither of them null. */
    public static int compare(TypeKind kind, Vector a, int rowA, Vector b, int rowB) {
        if (a instanceof LongVector x) {
            LongVector y = (LongVector) b;
            return kind == TypeKind.DOUBLE
                    ? Double.compare(x.getDouble(rowA), y.getDouble(rowB))
                    : Long.compare(x.get(rowA), y.get(rowB));
        }
        if (a instanceof IntVector x) {
            IntVector y = (IntVector) b;
            return kind == TypeKind.FLOAT
                    ? Float.compare(x.getFloat(rowA), y.getFloat(rowB))
                    : Integer.compare(x.get(rowA), y.get(rowB));
        }
        if (a instanceof BytesVector x) {
            BytesVector y = (BytesVector) b;
            return compareBytes(x.data(), x.spanAt(rowA), y.data(), y.spanAt(rowB));
        }
        WideVector x = (WideVector) a;
        WideVector y = (WideVector) b;
        int byHigh = Long.compare(x.high()[rowA], y.high()[rowB]);
        return byHigh != 0 ? byHigh : Long.compareUnsigned(x.low()[rowA], y.low()[rowB]);
    }

    /** Compares two rows of a scalar column, of which a null is the lesser. */
    public static int compareNullsFirst(TypeKind kind, Vector column, int a, int b) {
        return column.isNull(a) || column.isNull(b)
                ? Boolean.compare(column.isNull(b), column.isNull(a))
                : compare(kind, column, a, column, b);
    }

    /** The positions of some rows of scalars, ascending with nulls first. It suits few rows, such as partitions. */
    public static int[] ascending(Batch rows) {
        return IntStream.range(0, rows.rowCount())
                .boxed()
                .sorted((a, b) -> compareRows(rows, a, b))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private static int compareRows(Batch rows, int a, int b) {
        int order = 0;
        for (int i = 0; order == 0 && i < rows.type().size(); i++) {
            order = compareNullsFirst(rows.type().typeAt(i).kind(), rows.column(i), a, b);
        }
        return order;
    }

    public static int compareBytes(byte[] a, long spanA, byte[] b, long spanB) {
        int startA = BytesVector.startOf(spanA);
        int startB = BytesVector.startOf(spanB);
        return Arrays.compareUnsigned(
                a, startA, startA + BytesVector.lengthOf(spanA), b, startB, startB + BytesVector.lengthOf(spanB));
    }
}
