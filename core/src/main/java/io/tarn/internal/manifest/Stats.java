package io.tarn.internal.manifest;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.filter.Zones;

/** Bounds and null counts, with a field for each covered column. A null bound is unknown. */
public final class Stats {
    public static final Stats EMPTY = new Stats(BinaryRow.EMPTY, BinaryRow.EMPTY, new long[0]);

    private final BinaryRow min;
    private final BinaryRow max;
    private final long[] nullCounts;

    /** Takes ownership of {@code nullCounts}, in which {@link Zones#UNKNOWN} stands for a missing count. */
    public Stats(BinaryRow min, BinaryRow max, long[] nullCounts) {
        this.min = min;
        this.max = max;
        this.nullCounts = nullCounts;
    }

    public BinaryRow min() {
        return min;
    }

    public BinaryRow max() {
        return max;
    }

    public long nullCount(int field) {
        return field < nullCounts.length ? nullCounts[field] : Zones.UNKNOWN;
    }
}
