package io.tarn.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds an {@link IntVector}. */
public final class IntBuilder extends VectorBuilder {
    private int[] values = {};

    public void add(int value) {
        reserve(1);
        values[size++] = value;
    }

    @Override
    void resize(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    void putRange(Vector source, int from, int count) {
        System.arraycopy(((IntVector) source).values(), from, values, size, count);
    }

    @Override
    Vector wrap(boolean @Nullable [] nulls) {
        return new IntVector(size, values, nulls);
    }

    @Override
    long valueBytes() {
        return 4L * values.length;
    }
}
