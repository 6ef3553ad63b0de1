package io.tarn.internal.sort;

import io.tarn.data.ValueOrder;
import io.tarn.data.Vector;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.List;
import java.util.stream.IntStream;

/** Maps a column's values to their quantiles in a sample, which spreads skewed numbers and text evenly. */
final class Ranks {
    private final TypeKind kind;
    private final Vector bounds;
    private final int[] rankOfBound;

    /** Ranks lie below {@code 1 << bits}. A null has rank 0. */
    Ranks(RowType column, Vector sample, int bits) {
        kind = column.typeAt(0).kind();
        int[] present = IntStream.range(0, sample.size())
                .filter(row -> !sample.isNull(row))
                .toArray();
        Vector values = sample.take(present, 0, present.length, null);
        SortedRows sorted = new KeySorter(column).sort(List.of(values), present.length);
        int nullCount = sample.size() - present.length;
        int[] distinct = new int[present.length];
        rankOfBound = new int[present.length + 1];
        int count = 0;
        int first = 0;
        for (int i = 0; i < present.length; i++) {
            if (!sorted.sameAsNext()[i]) {
                // The middle of a value's share, so that a frequent one lands on the side where most of it lies.
                rankOfBound[count] = (int) (((long) (nullCount + (first + i) / 2) << bits) / sample.size());
                distinct[count++] = sorted.order()[i];
                first = i + 1;
            }
        }
        rankOfBound[count] = (1 << bits) - 1;
        bounds = values.take(distinct, 0, count, null);
    }

    int of(Vector column, int row) {
        if (column.isNull(row)) {
            return 0;
        }
        int low = 0;
        int high = bounds.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ValueOrder.compare(kind, bounds, middle, column, row) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return rankOfBound[low];
    }
}
