package io.tarn.data;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Values of {@link io.tarn.types.Layout#WIDE}. */
public final class WideVector extends Vector {
    private final long[] high;
    private final long[] low;

    public WideVector(int size, long[] high, long[] low, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.high = high;
        this.low = low;
    }

    public long[] high() {
        return high;
    }

    public long[] low() {
        return low;
    }

    /** The unscaled value of a decimal. */
    public BigInteger getBigInteger(int row) {
        if (high[row] == low[row] >> 63) {
            return BigInteger.valueOf(low[row]);
        }
        return new BigInteger(
                ByteBuffer.allocate(16).putLong(high[row]).putLong(low[row]).array());
    }

    @Override
    public WideVector take(int[] positions, int from, int count, @Nullable Vector reuse) {
        WideVector old = reuse instanceof WideVector wide ? wide : null;
        return new WideVector(
                count,
                takeLongs(high, positions, from, count, old == null ? null : old.high),
                takeLongs(low, positions, from, count, old == null ? null : old.low),
                takeNulls(positions, from, count, reuse));
    }
}
