package io.tarn.internal.parquet.read;

import io.tarn.data.Vector;
import io.tarn.internal.filter.Filter;
import io.tarn.types.Field;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of a window that match a filter, handed out a batch at a time. */
final class Matches {
    private boolean[] flags = Buffers.NO_FLAGS;
    private boolean[] noFlags = Buffers.NO_FLAGS;
    private int[] rows = Buffers.NO_INTS;
    /** The current batch's rows, counted from its first. */
    private int[] offsets = Buffers.NO_INTS;

    private int total;
    private int from;
    private int to;
    private int runCount;

    void find(Filter filter, Function<Field, Vector> columns, int rowCount) {
        flags = Buffers.fit(flags, rowCount);
        noFlags = Buffers.fit(noFlags, rowCount);
        rows = Buffers.fit(rows, rowCount);
        filter.test(columns, rowCount, flags);
        int first = Arrays.mismatch(flags, 0, rowCount, noFlags, 0, rowCount);
        int found = 0;
        for (int row = first < 0 ? rowCount : first; row < rowCount; row++) {
            rows[found] = row;
            found += flags[row] ? 1 : 0;
        }
        total = found;
        to = 0;
    }

    boolean hasNext() {
        return to < total;
    }

    /** The first match that has not been in a batch. */
    int nextRow() {
        return rows[to];
    }

    /** The rows from {@link #nextRow()} to the last match. */
    int remainingSpan() {
        return rows[total - 1] - rows[to] + 1;
    }

    /** Makes a batch of the matches within {@code span} rows of {@link #nextRow()}. */
    void advance(int span) {
        from = to;
        int first = rows[from];
        int end = Arrays.binarySearch(rows, from, total, first + span);
        to = end >= 0 ? end : -end - 1;
        offsets = Buffers.fit(offsets, count());
        runCount = 1;
        for (int i = from + 1; i < to; i++) {
            offsets[i - from] = rows[i] - first;
            runCount += (rows[i - 1] + 1 - rows[i]) >>> 31;
        }
    }

    int count() {
        return to - from;
    }

    /** The rows from the batch's first match to its last. */
    int span() {
        return rows[to - 1] - rows[from] + 1;
    }

    /** The stretches of consecutive rows in the batch. */
    int runCount() {
        return runCount;
    }

    void appendRuns(ColumnReader reader, long windowStart) {
        for (int start = from, end; start < to; start = end) {
            end = runCount == 1 ? to : start + 1;
            while (end < to && rows[end] == rows[end - 1] + 1) {
                end++;
            }
            reader.append(windowStart + rows[start], end - start);
        }
    }

    /** The batch's rows of a vector that starts at the window's first row or at the batch's. */
    Vector take(Vector vector, int startRow, @Nullable Vector reuse) {
        return startRow == 0 ? vector.take(rows, from, count(), reuse) : vector.take(offsets, 0, count(), reuse);
    }
}
