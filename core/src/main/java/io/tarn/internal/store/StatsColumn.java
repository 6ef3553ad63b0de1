package io.tarn.internal.store;

import io.tarn.data.VectorBuilder;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.cast.Cast;
import io.tarn.internal.cast.Retyping;
import io.tarn.internal.filter.Zones;
import io.tarn.internal.manifest.Stats;
import io.tarn.types.DataType;
import io.tarn.types.ScalarType;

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
        add(stats, field, rowCount, type);
    }

    /** The same, for statistics that were taken while the column had a type that has only widened since. */
    public void add(Stats stats, int field, long rowCount, DataType storedType) {
        if (field < 0 || field >= stats.min().fieldCount()) {
            addUnbounded(true);
            return;
        }
        mayHoldNulls[min.size()] = stats.nullCount(field) != 0;
        mayHoldValues[min.size()] = stats.nullCount(field) != rowCount;
        copyBound(stats.min(), field, storedType, min);
        copyBound(stats.max(), field, storedType, max);
    }

    private void copyBound(BinaryRow bounds, int field, DataType storedType, VectorBuilder target) {
        if (storedType.equals(type) || Retyping.isSame(storedType, type)) {
            bounds.copyField(field, type, target);
            return;
        }
        VectorBuilder bound = VectorBuilder.of(storedType);
        bounds.copyField(field, storedType, bound);
        Cast widening = Retyping.cast((ScalarType) storedType, (ScalarType) type);
        target.append(widening.apply(bound.build(), row -> "A bound in a manifest"), 0, 1);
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
