package io.tarn.data;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a {@link WideVector}. */
public final class WideBuilder extends VectorBuilder {
    private long[] high = {};
    private long[] low = {};

    public void add(long highWord, long lowWord) {
        reserve(1);
        high[size] = highWord;
        low[size++] = lowWord;
    }

    /** Adds the unscaled value of a decimal, which must fit 128 bits. */
    public void add(BigInteger value) {
        add(value.shiftRight(64).longValueExact(), value.longValue());
    }

    @Override
    void resize(int capacity) {
        high = Arrays.copyOf(high, capacity);
        low = Arrays.copyOf(low, capacity);
    }

    @Override
    void putRange(Vector source, int from, int count) {
        WideVector wide = (WideVector) source;
        System.arraycopy(wide.high(), from, high, size, count);
        System.arraycopy(wide.low(), from, low, size, count);
    }

    @Override
    Vector wrap(boolean @Nullable [] nulls) {
        return new WideVector(size, high, low, nulls);
    }

    @Override
    long valueBytes() {
        return 16L * high.length;
    }
}
