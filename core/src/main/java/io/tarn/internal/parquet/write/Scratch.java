package io.tarn.internal.parquet.write;

import java.util.Arrays;

/** Working memory that holds nothing between steps, so that one set serves all the columns and files of a thread. */
final class Scratch {
    private static final ThreadLocal<Scratch> CURRENT = new ThreadLocal<>();
    private static final int KEEP_BYTES = 4 << 20;

    private final ByteSink plain = new ByteSink();
    private final ByteSink compressed = new ByteSink();
    private final ByteSink header = new ByteSink();
    private final DeltaPacker deltas = new DeltaPacker();
    private int[] ints = {};
    private long[] longs = {};

    static Scratch get() {
        Scratch scratch = CURRENT.get();
        if (scratch == null) {
            scratch = new Scratch();
            CURRENT.set(scratch);
        }
        return scratch;
    }

    /** An empty sink for the content of a page, or for output on its way to the file. */
    ByteSink plain() {
        plain.clear(KEEP_BYTES);
        return plain;
    }

    ByteSink compressed() {
        compressed.clear(KEEP_BYTES);
        return compressed;
    }

    ByteSink header() {
        header.clear(KEEP_BYTES);
        return header;
    }

    DeltaPacker deltas() {
        return deltas;
    }

    int[] ints(int count) {
        if (!suits(ints.length, count)) {
            ints = new int[count];
        }
        return ints;
    }

    long[] longs(int count) {
        if (!suits(longs.length, count)) {
            longs = new long[count];
        }
        return longs;
    }

    private static boolean suits(int length, int count) {
        return length >= count && length <= Math.max(count, KEEP_BYTES / Long.BYTES);
    }

    /** The array, or a longer copy of it if it has fewer than {@code needed} slots. */
    static int[] grown(int[] array, int needed) {
        return needed <= array.length ? array : Arrays.copyOf(array, Math.max(needed, 2 * array.length));
    }

    static long[] grown(long[] array, int needed) {
        return needed <= array.length ? array : Arrays.copyOf(array, Math.max(needed, 2 * array.length));
    }
}
