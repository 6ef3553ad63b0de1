package io.tarn.internal.parquet.read;

/** Decodes DELTA_BINARY_PACKED. Sums wrap around, as the writer's differences did; of a 32-bit number, only the low half
 * means anything. */
final class DeltaDecoder {
    private final Cursor in = new Cursor();
    private int miniblocksPerBlock;
    private int valuesPerMiniblock;
    /** The values after the current miniblock. */
    private long valuesLeft;

    private int nextWidthAt;
    private int widthsEnd;
    private int miniblockLeft;
    private int width;
    private long bit;
    private long minDelta;
    private long last;

    /** Starts at a page's position, which stays as it is. */
    void start(Cursor page) {
        in.reset(page.data, page.position, page.end);
        long blockSize = in.readVarint();
        long miniblocks = in.readVarint();
        long count = in.readVarint();
        boolean inRange = miniblocks > 0 && miniblocks <= blockSize && blockSize <= Integer.MAX_VALUE && count >= 0;
        if (!inRange || blockSize % (8 * miniblocks) != 0) {
            throw malformed();
        }
        miniblocksPerBlock = (int) miniblocks;
        valuesPerMiniblock = (int) (blockSize / miniblocks);
        // The first value acts as a miniblock of one difference from zero.
        last = 0;
        minDelta = in.readZigzag();
        width = 0;
        miniblockLeft = (int) Math.min(1, count);
        valuesLeft = count - miniblockLeft;
        nextWidthAt = 0;
        widthsEnd = 0;
    }

    /** Like {@link #start}, but moves the page to whatever follows the numbers. Returns true only if all are zero. */
    boolean startAndPass(Cursor page) {
        start(page);
        long nonZero = minDelta;
        while (valuesLeft > 0) {
            beginMiniblock();
            nonZero |= minDelta | width;
        }
        int end = in.position;
        start(page);
        page.position = end;
        return nonZero == 0;
    }

    /** Overwrites up to three slots after the last. */
    void read(long[] out, int from, int count) {
        for (int at = from, end = from + count; at < end; ) {
            int length = advance(end - at);
            if (width == 0) {
                sumEqualSteps(out, at, at + length);
            } else if (width <= Bits.MAX_WORD_FIELD / 4) {
                sumFourToAWord(out, at, length);
            } else if (width <= Bits.MAX_WORD_FIELD / 2) {
                sumTwoToAWord(out, at, length);
            } else if (width <= Bits.MAX_WORD_FIELD) {
                sumOneToAWord(out, at, length);
            } else {
                sumWide(out, at, at + length);
            }
            at += length;
            bit += (long) length * width;
            last = out[at - 1];
        }
    }

    private void sumEqualSteps(long[] out, int from, int to) {
        long value = last;
        for (int i = from; i < to; i++) {
            value += minDelta;
            out[i] = value;
        }
    }

    private void sumFourToAWord(long[] out, int from, int count) {
        byte[] data = in.data;
        int step = width;
        long mask = Bits.mask(step);
        long delta = minDelta;
        long value = last;
        int i = from;
        for (long at = bit, end = bit + (long) count * step; at < end; at += 4L * step, i += 4) {
            long word = Bits.from(data, at);
            out[i] = value += delta + (word & mask);
            out[i + 1] = value += delta + ((word >>>= step) & mask);
            out[i + 2] = value += delta + ((word >>>= step) & mask);
            out[i + 3] = value += delta + ((word >>> step) & mask);
        }
    }

    private void sumTwoToAWord(long[] out, int from, int count) {
        byte[] data = in.data;
        int step = width;
        long mask = Bits.mask(step);
        long delta = minDelta;
        long value = last;
        int i = from;
        for (long at = bit, end = bit + (long) count * step; at < end; at += 2L * step, i += 2) {
            long word = Bits.from(data, at);
            out[i] = value += delta + (word & mask);
            out[i + 1] = value += delta + ((word >>> step) & mask);
        }
    }

    private void sumOneToAWord(long[] out, int from, int count) {
        byte[] data = in.data;
        int step = width;
        long mask = Bits.mask(step);
        long delta = minDelta;
        long value = last;
        int i = from;
        for (long at = bit, end = bit + (long) count * step; at < end; at += step) {
            out[i++] = value += delta + (Bits.from(data, at) & mask);
        }
    }

    private void sumWide(long[] out, int from, int to) {
        long value = last;
        long at = bit;
        for (int i = from; i < to; i++, at += width) {
            long field = (Bits.from(in.data, at) & 0xFFFF_FFFFL) | Bits.from(in.data, at + 32) << 32;
            out[i] = value += minDelta + (field & Bits.mask(width));
        }
    }

    /** Takes up to {@code wanted} values from a miniblock, and returns how many. */
    private int advance(int wanted) {
        if (miniblockLeft == 0) {
            beginMiniblock();
        }
        int length = Math.min(wanted, miniblockLeft);
        miniblockLeft -= length;
        return length;
    }

    private void beginMiniblock() {
        if (nextWidthAt == widthsEnd) {
            minDelta = in.readZigzag();
            nextWidthAt = in.take(miniblocksPerBlock);
            widthsEnd = in.position;
        }
        width = in.data[nextWidthAt++] & 0xFF;
        miniblockLeft = (int) Math.min(valuesPerMiniblock, valuesLeft);
        valuesLeft -= miniblockLeft;
        if (miniblockLeft == 0 || width > Long.SIZE || (long) miniblockLeft * width > 8L * in.remaining()) {
            throw malformed();
        }
        // Some writers leave out the padding of the last miniblock.
        bit = 8L * in.take(Math.min(in.remaining(), (long) (valuesPerMiniblock >>> 3) * width));
    }

    private static ReadFailure malformed() {
        return ReadFailure.corrupt("a delta-encoded page is malformed");
    }
}
