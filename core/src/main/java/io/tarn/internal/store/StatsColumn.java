package io.tarn.internal.store;

import io.tarn.data.VectorBuilder;
import io.tarn.internal.filter.Zones;
import io.tarn.internal.manifest.Stats;
import io.tarn.types.DataType;

/** Collects what manifests record of one column, zone by zone, for a filter to test. */
public final class StatsColumn {
    private final DataType type;
    private final VectorBuilder min;
    private final VectorBuilder max;
    private final boolean[] mayHoldNulls;
    private final boolean[] mayHoldValues;

    public StatsColumn(DataType type, int zoneCount) {
        this.type = type;
        min = VectorBuilder.of(type);
        max = VectorBuilder.of(type);
        mayHoldNulls = new boolean[zoneCount];
        mayHoldValues = new boolean[zoneCount];
    }

    /** Adds a zone described by one field of {@code stats}; a field that they lack is unknown. */
    public void add(Stats stats, int field, long rowCount) {
        if (field < 0 || field >= stats.min().fieldCount()) {
            addUnbounded(true);
            return;
        }
        mayHoldNulls[min.size()] = stats.nullCount(field) != 0;
        mayHoldValues[min.size()] = stats.nullCount(field) != rowCount;
        stats.min().copyField(field, type, min);
        stats.max().copyField(field, type, max);
    }

    /** Adds a zone that was written before the column existed. */
    public void addAllNull() {
        addUnbounded(false);
    }

    private void addUnbounded(boolean holdsValues) {
        mayHoldNulls[min.size()] = true;
        mayHoldValues[min.size()] = holdsValues;
        min.addNull();
        max.addNull();
    }

    public Zones.Column build() {
        return new Zones.Column(min.build(), max.build(), mayHoldNulls, mayHoldValues);
    }
}
