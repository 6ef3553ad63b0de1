package io.tarn.internal.format;

import io.tarn.data.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a finished file holds, with an entry for each top-level column. */
public record FileSummary(long rowCount, long sizeBytes, List<Column> columns) {
    /**
     * One column's statistics.
     *
     * @param nullCount {@link io.tarn.internal.filter.Zones#UNKNOWN} for a nested column
     * @param bounds two rows, the exact least and greatest value in {@link io.tarn.data.ValueOrder}. Absent for a
     *     nested column, one without values, and one that holds a NaN.
     */
    public record Column(long nullCount, @Nullable Vector bounds) {}
}
