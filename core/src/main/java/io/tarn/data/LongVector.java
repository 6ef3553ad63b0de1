package io.tarn.data;

import org.jspecify.annotations.Nullable;

/** Values of {@link io.tarn.types.Layout#LONG}. */
public final class LongVector extends Vector {
    private final long[] values;

    public LongVector(int size, long[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    public long[] values() {
        return values;
    }

    public long get(int row) {
        return values[row];
    }

    public double getDouble(int row) {
        return Double.longBitsToDouble(values[row]);
    }

    @Override
    public LongVector take(int[] positions, int from, int count, @Nullable Vector reuse) {
        long[] spare = reuse instanceof LongVector old ? old.values : null;
        return new LongVector(
                count, takeLongs(values, positions, from, count, spare), takeNulls(positions, from, count, reuse));
    }
}
