package io.tarn.internal.filter;

import io.tarn.data.Vector;
import io.tarn.types.Field;
import org.jspecify.annotations.Nullable;

/** What statistics say about some runs of rows: manifests, files, row groups or pages. */
public interface Zones {
    /** A null count that was not recorded. */
    long UNKNOWN = -1;

    int count();

    /** The statistics of a column, or null if there are none. */
    @Nullable
    Column column(Field column);

    /**
     * One column's statistics, with a slot for each zone. A null bound is unknown. Bounds may be wider than the values,
     * and may leave NaN out.
     *
     * @param mayHoldNulls false only where the zone is known to hold no null
     * @param mayHoldValues false only where the zone is known to hold nothing but nulls
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Column(Vector min, Vector max, boolean[] mayHoldNulls, boolean[] mayHoldValues) {}
}
