package io.tarn.internal.binaryrow;

/** MurmurHash3 (x86, 32 bits, seed 42), fed eight bytes at a time since rows are padded to that. */
final class Murmur {
    static final int SEED = 42;

    private Murmur() {}

    static int hash(byte[] bytes, int from, int length) {
        int state = SEED;
        for (int at = from; at < from + length; at += 8) {
            state = mix(state, (long) BinaryRow.LONGS.get(bytes, at));
        }
        return finish(state, length);
    }

    static int mix(int state, long word) {
        return mixInt(mixInt(state, (int) word), (int) (word >>> 32));
    }

    private static int mixInt(int state, int block) {
        return Integer.rotateLeft(state ^ (Integer.rotateLeft(block * 0xcc9e2d51, 15) * 0x1b873593), 13) * 5
                + 0xe6546b64;
    }

    static int finish(int state, int length) {
        int hash = state ^ length;
        hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
        hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
        return hash ^ (hash >>> 16);
    }
}
