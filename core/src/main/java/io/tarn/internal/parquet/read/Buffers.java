package io.tarn.internal.parquet.read;

import io.tarn.error.ErrorCode;
import io.tarn.internal.concurrent.Allowance;
import java.util.Arrays;

/** Sizes reusable arrays. Each has {@link #SLACK} spare slots, so that whole words can be read and written at its end. */
final class Buffers {
    static final int SLACK = 32;
    static final byte[] NO_BYTES = {};
    static final int[] NO_INTS = {};
    static final long[] NO_LONGS = {};
    static final boolean[] NO_FLAGS = {};

    private static final long MAX_BYTES =
            Math.min(Integer.MAX_VALUE - 1024, Runtime.getRuntime().maxMemory() / 4);

    private Buffers() {}

    /** The array, or a longer copy, with room for {@code length} slots. */
    static byte[] fit(byte[] array, long length) {
        return length + SLACK <= array.length ? array : Arrays.copyOf(array, grown(array.length, length, 1));
    }

    static boolean[] fit(boolean[] array, long length) {
        return length + SLACK <= array.length ? array : Arrays.copyOf(array, grown(array.length, length, 1));
    }

    static int[] fit(int[] array, long length) {
        return length + SLACK <= array.length ? array : Arrays.copyOf(array, grown(array.length, length, 4));
    }

    static long[] fit(long[] array, long length) {
        return length + SLACK <= array.length ? array : Arrays.copyOf(array, grown(array.length, length, 8));
    }

    private static int grown(int capacity, long length, int slotBytes) {
        long most = MAX_BYTES / slotBytes;
        if (length > most) {
            throw new ReadFailure(
                    ErrorCode.LIMIT_EXCEEDED,
                    "a page or row needs " + ((length * slotBytes) >> 20)
                            + " MB, and the limit is a quarter of the heap"
                            + " or 2 GB. Give Java more memory, or write the file with smaller pages",
                    null);
        }
        long slots = Math.min(most, Math.max(length, capacity + (long) capacity / 4));
        Allowance.spend((slots + SLACK - capacity) * slotBytes);
        return (int) slots + SLACK;
    }
}
