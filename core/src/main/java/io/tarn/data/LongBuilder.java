package io.tarn.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a {@link LongVector}. */
public final class LongBuilder extends VectorBuilder {
    private long[] values = {};

    public void add(long value) {
        reserve(1);
        values[size++] = value;
    }

    @Override
    void resize(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    void putRange(Vector source, int from, int count) {
        System.arraycopy(((LongVector) source).values(), from, values, size, count);
    }

    @Override
    Vector wrap(boolean @Nullable [] nulls) {
        return new LongVector(size, values, nulls);
    }

    @Override
    long valueBytes() {
        return 8L * values.length;
    }
}
