package io.tarn.internal.parquet.read;

import java.util.Arrays;

/** Decodes Parquet's hybrid of repeated and bit-packed runs: levels, dictionary ids and booleans. */
final class RunDecoder {
    /** For each byte, a word that has a byte for each of its bits. */
    private static final long[] BYTE_PER_BIT = new long[256];

    static {
        for (int bits = 1; bits < BYTE_PER_BIT.length; bits++) {
            BYTE_PER_BIT[bits] = BYTE_PER_BIT[bits >>> 1] << 8 | (bits & 1);
        }
    }

    private final Cursor in = new Cursor();
    private int width;
    private long runLeft;
    private boolean isPacked;
    private int repeatedValue;
    private long bit;

    /** Starts on the next {@code length} bytes of a page, and moves the page past them. */
    void start(Cursor page, int length, int bitWidth) {
        if (bitWidth > Integer.SIZE) {
            throw ReadFailure.corrupt("a page packs its values in " + bitWidth + " bits");
        }
        int from = page.take(length);
        in.reset(page.data, from, from + length);
        width = bitWidth;
        runLeft = 0;
    }

    /** Starts on one packed run that has no header. */
    void startPacked(byte[] data, int from, int to, int bitWidth) {
        in.reset(data, from, to);
        width = bitWidth;
        beginPackedRun(Long.MAX_VALUE >>> 8);
    }

    /** Starts on levels in the deprecated BIT_PACKED encoding, which fills bytes from the top. */
    void startLegacyLevels(Cursor page, int count, int bitWidth) {
        long bits = (long) count * bitWidth;
        int from = page.take((bits + 7) / 8);
        int length = page.position - from;
        byte[] repacked = Buffers.fit(Buffers.NO_BYTES, length);
        for (long source = 0; source < bits; source++) {
            long target = source - source % bitWidth + (bitWidth - 1 - source % bitWidth);
            int value = (page.data[from + (int) (source >>> 3)] >>> (7 - (source & 7))) & 1;
            repacked[(int) (target >>> 3)] |= (byte) (value << (target & 7));
        }
        startPacked(repacked, 0, length, bitWidth);
    }

    void read(int[] out, int from, int count) {
        for (int at = from, end = from + count; at < end; ) {
            int length = advance(end - at);
            if (isPacked) {
                Bits.unpack(in.data, bit, width, out, at, length);
                bit += (long) length * width;
            } else {
                Arrays.fill(out, at, at + length, repeatedValue);
            }
            at += length;
        }
    }

    /** Reads levels of at most {@code max}, and returns how many of them equal {@code counted}. */
    int readLevels(byte[] out, int from, int count, int max, int counted) {
        int matches = 0;
        for (int at = from, end = from + count; at < end; ) {
            int length = advance(end - at);
            if (!isPacked) {
                repeatLevel(out, at, length, max);
                matches += repeatedValue == counted ? length : 0;
            } else if (width == 1) {
                int ones = unpackFlags(out, at, length);
                matches += counted == 1 ? ones : length - ones;
            } else {
                matches += unpackLevels(out, at, length, max, counted);
            }
            at += length;
        }
        return matches;
    }

    private void repeatLevel(byte[] out, int from, int count, int max) {
        if (repeatedValue > max) {
            throw levelTooHigh();
        }
        if (count <= 2 * Long.BYTES) {
            Bits.putWord(out, from, repeatedValue * Bits.EVERY_BYTE);
            Bits.putWord(out, from + Long.BYTES, repeatedValue * Bits.EVERY_BYTE);
        } else {
            Arrays.fill(out, from, from + count, (byte) repeatedValue);
        }
    }

    /** Unpacks levels of one bit, sixteen at a time, and returns how many are set. */
    private int unpackFlags(byte[] out, int from, int count) {
        byte[] data = in.data;
        long position = bit;
        long end = position + count;
        int ones = 0;
        for (int at = from; position < end; position += 16, at += 16) {
            int flags = (int) Bits.from(data, position) & (int) Bits.mask((int) Math.min(16, end - position));
            Bits.putWord(out, at, BYTE_PER_BIT[flags & 0xFF]);
            Bits.putWord(out, at + Long.BYTES, BYTE_PER_BIT[flags >>> 8]);
            ones += Integer.bitCount(flags);
        }
        bit = end;
        return ones;
    }

    /** Spreads eight levels over the bytes of a word by halving three times. */
    private int unpackLevels(byte[] out, int from, int count, int max, int counted) {
        byte[] data = in.data;
        int step = width;
        long fours = Bits.mask(4 * step);
        long twos = Bits.mask(2 * step) * 0x0000000100000001L;
        long ones = Bits.mask(step) * 0x0001000100010001L;
        long headroom = (Byte.MAX_VALUE - max) * Bits.EVERY_BYTE;
        long overflow = 0;
        long end = bit + (long) count * step;
        int left = count;
        int matches = 0;
        for (long position = bit; position < end; position += 8L * step, left -= 8) {
            long word = Bits.from(data, position);
            word = (word & fours) | ((word >>> (4 * step)) & fours) << 32;
            word = (word & twos) | ((word >>> (2 * step)) & twos) << 16;
            word = (word & ones) | ((word >>> step) & ones) << 8;
            Bits.putWord(out, from + count - left, word);
            long wanted = Bits.mask(8 * Math.min(8, left));
            overflow |= (word + headroom) & wanted;
            matches += Long.bitCount(Bits.bytesEqualTo(word, counted) & wanted);
        }
        if ((overflow & Bits.BYTE_SIGNS) != 0) {
            throw levelTooHigh();
        }
        bit = end;
        return matches;
    }

    void skip(int count) {
        for (int left = count; left > 0; ) {
            int length = advance(left);
            bit += (long) length * width;
            left -= length;
        }
    }

    /** Takes up to {@code wanted} values from a run, and returns how many. */
    private int advance(int wanted) {
        while (runLeft == 0) {
            beginRun();
        }
        int length = (int) Math.min(wanted, runLeft);
        runLeft -= length;
        return length;
    }

    private void beginRun() {
        long header = in.readVarint() & 0xFFFF_FFFFL;
        if ((header & 1) != 0) {
            beginPackedRun(8 * (header >>> 1));
            return;
        }
        isPacked = false;
        runLeft = header >>> 1;
        repeatedValue = in.readLittleEndian((width + 7) / 8);
        if (Integer.SIZE - Integer.numberOfLeadingZeros(repeatedValue) > width) {
            throw ReadFailure.corrupt("a repeated value is wider than its page says");
        }
    }

    private void beginPackedRun(long count) {
        isPacked = width > 0;
        repeatedValue = 0;
        runLeft = count;
        bit = 8L * in.position;
        long length = count * width / 8;
        // Some writers leave out the padding of the last run.
        if (length > in.remaining()) {
            length = in.remaining();
            runLeft = 8 * length / width;
        }
        in.take(length);
    }

    private static ReadFailure levelTooHigh() {
        return ReadFailure.corrupt("a page is nested deeper than its schema");
    }
}
