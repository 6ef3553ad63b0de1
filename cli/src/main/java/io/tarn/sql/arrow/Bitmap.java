package io.tarn.sql.arrow;

import java.util.Arrays;

/** Collects flags as Arrow packs them. */
final class Bitmap {
    private long[] words = new long[0];
    private int setCount;

    /** Sets the bits from {@code at} whose flags are true. */
    void set(int at, boolean[] flags, int count) {
        reserve(at + count);
        for (int i = 0; i < count; i++) {
            long bit = flags[i] ? 1 : 0;
            words[(at + i) >>> 6] |= bit << (at + i);
            setCount += (int) bit;
        }
    }

    int setCount() {
        return setCount;
    }

    void invert(int size) {
        reserve(size);
        for (int i = 0; i < words.length; i++) {
            words[i] = ~words[i];
        }
    }

    /** Writes the first {@code size} bits and clears all. */
    void moveTo(NativeBytes target, int size) {
        reserve(size);
        target.add(words, (size + 63) >>> 6);
        Arrays.fill(words, 0);
        setCount = 0;
    }

    private void reserve(int size) {
        if (words.length <= size >>> 6) {
            words = Arrays.copyOf(words, (size >>> 5) + 1);
        }
    }
}
