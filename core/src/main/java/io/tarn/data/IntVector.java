package io.tarn.data;

import org.jspecify.annotations.Nullable;

/** Values of {@link io.tarn.types.Layout#INT}. */
public final class IntVector extends Vector {
    private final int[] values;

    public IntVector(int size, int[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    public int[] values() {
        return values;
    }

    public int get(int row) {
        return values[row];
    }

    public boolean getBoolean(int row) {
        return values[row] != 0;
    }

    public float getFloat(int row) {
        return Float.intBitsToFloat(values[row]);
    }

    @Override
    public IntVector take(int[] positions, int from, int count, @Nullable Vector reuse) {
        int[] spare = reuse instanceof IntVector old ? old.values : null;
        return new IntVector(
                count, takeInts(values, positions, from, count, spare), takeNulls(positions, from, count, reuse));
    }
}
