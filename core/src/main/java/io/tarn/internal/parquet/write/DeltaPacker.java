package io.tarn.internal.parquet.write;

import java.util.Arrays;

/** Writes DELTA_BINARY_PACKED: blocks of differences, each less its block's least, packed as narrowly as they allow. */
final class DeltaPacker {
    private static final int MINIBLOCK = 32;
    private static final int MINIBLOCKS = 4;
    private static final int BLOCK = MINIBLOCK * MINIBLOCKS;
    /** With up to 7 bits left over from before, this many more still fit a word. */
    private static final int MAX_STEP_BITS = 56;

    private final long[] deltas = new long[BLOCK];

    /** @param bits 32 or 64, the width at which differences wrap around */
    void write(long[] values, int count, int bits, ByteSink out) {
        writeHeader(count, values[0], out);
        for (int from = 1; from < count; from += BLOCK) {
            int length = Math.min(BLOCK, count - from);
            long least = bits == Long.SIZE ? subtract(values, from, length) : subtractInts(values, from, length);
            Arrays.fill(deltas, length, BLOCK, least);
            writeBlock(length, least, out);
        }
    }

    /** Each block is a least difference of 0 and widths of 0. */
    static void writeZeros(int count, ByteSink out) {
        writeHeader(count, 0, out);
        for (int from = 1; from < count; from += BLOCK) {
            out.putFixed(0, 1 + MINIBLOCKS);
        }
    }

    private static void writeHeader(int count, long first, ByteSink out) {
        out.putVarint(BLOCK);
        out.putVarint(MINIBLOCKS);
        out.putVarint(count);
        out.putZigZag(first);
    }

    private long subtract(long[] values, int from, int length) {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < length; i++) {
            long delta = values[from + i] - values[from + i - 1];
            deltas[i] = delta;
            least = Math.min(least, delta);
        }
        return least;
    }

    private long subtractInts(long[] values, int from, int length) {
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < length; i++) {
            int delta = (int) (values[from + i] - values[from + i - 1]);
            deltas[i] = delta;
            least = Math.min(least, delta);
        }
        return least;
    }

    private void writeBlock(int length, long least, ByteSink out) {
        out.putZigZag(least);
        int widthsAt = out.size();
        out.putFixed(0, MINIBLOCKS);
        byte[] target = out.reserve(BLOCK * Long.BYTES);
        int position = out.size();
        for (int from = 0; from < length; from += MINIBLOCK) {
            long allBits = 0;
            for (int i = 0; i < MINIBLOCK; i++) {
                allBits |= deltas[from + i] - least;
            }
            int width = Long.SIZE - Long.numberOfLeadingZeros(allBits);
            target[widthsAt++] = (byte) width;
            if (4 * width <= MAX_STEP_BITS) {
                packFours(from, least, width, target, position);
            } else if (2 * width <= MAX_STEP_BITS) {
                packPairs(from, least, width, target, position);
            } else {
                packSingles(from, least, width, target, position);
            }
            position += width * MINIBLOCK / 8;
        }
        out.resize(position);
    }

    private void packFours(int from, long least, int width, byte[] target, int position) {
        long word = 0;
        for (int i = 0; i < MINIBLOCK; i += 4) {
            long four = pair(from + i, least, width) | pair(from + i + 2, least, width) << (2 * width);
            word = store(word, four, i * width, 4 * width, target, position);
        }
    }

    private void packPairs(int from, long least, int width, byte[] target, int position) {
        long word = 0;
        for (int i = 0; i < MINIBLOCK; i += 2) {
            word = store(word, pair(from + i, least, width), i * width, 2 * width, target, position);
        }
    }

    private long pair(int at, long least, int width) {
        return (deltas[at] - least) | (deltas[at + 1] - least) << width;
    }

    /** Stores bits after the left-over ones in {@code word}, and returns those of the new last, partial byte. */
    private static long store(long word, long bits, int bitOffset, int bitCount, byte[] target, int position) {
        int used = bitOffset & 7;
        long joined = word | bits << used;
        ByteSink.WORDS.set(target, position + (bitOffset >> 3), joined);
        return joined >>> ((used + bitCount) & ~7);
    }

    private void packSingles(int from, long least, int width, byte[] target, int start) {
        long word = 0;
        int used = 0;
        int position = start;
        for (int i = 0; i < MINIBLOCK; i++) {
            long value = deltas[from + i] - least;
            word |= value << used;
            used += width;
            if (used >= Long.SIZE) {
                ByteSink.WORDS.set(target, position, word);
                position += Long.BYTES;
                used -= Long.SIZE;
                word = value >>> 1 >>> (width - used - 1);
            }
        }
        ByteSink.WORDS.set(target, position, word);
    }
}
