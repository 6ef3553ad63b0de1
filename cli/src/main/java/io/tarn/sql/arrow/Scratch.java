package io.tarn.sql.arrow;

/** Arrays in which one thread arranges values before a bulk copy. Each is valid until the next of its kind is asked for. */
final class Scratch {
    private boolean[] flags = {};
    private byte[] bytes = {};
    private int[] ints = {};
    private long[] longs = {};

    boolean[] flags(int length) {
        if (flags.length < length) {
            flags = new boolean[length];
        }
        return flags;
    }

    byte[] bytes(int length) {
        if (bytes.length < length) {
            bytes = new byte[Math.max(length, 2 * bytes.length)];
        }
        return bytes;
    }

    int[] ints(int length) {
        if (ints.length < length) {
            ints = new int[length];
        }
        return ints;
    }

    long[] longs(int length) {
        if (longs.length < length) {
            longs = new long[length];
        }
        return longs;
    }
}
