package io.tarn.internal.parquet.read;

/** Decodes DELTA_BINARY_PACKED. Sums wrap around, as the writer's differences did. */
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

    /** Like {@link #start}, but moves the page to whatever follows the numbers. */
    void startAndPass(Cursor page) {
        start(page);
        while (valuesLeft > 0) {
            beginMiniblock();
        }
        int end = in.position;
        start(page);
        page.position = end;
    }

    void read(long[] out, int from, int count) {
        for (int at = from, end = from + count; at < end; ) {
            int length = advance(end - at);
            if (width > Bits.MAX_WORD_FIELD) {
                sumWide(out, at, at + length);
            } else {
                sum(out, at, at + length);
            }
            at += length;
        }
    }

    void read(int[] out, int from, int count) {
        for (int at = from, end = from + count; at < end; ) {
            int length = advance(end - at);
            byte[] data = in.data;
            int step = width;
            int mask = step == 0 ? 0 : (int) Bits.mask(step);
            int delta = (int) minDelta;
            int value = (int) last;
            long position = bit;
            for (int i = at; i < at + length; i++, position += step) {
                value += delta + ((int) Bits.from(data, position) & mask);
                out[i] = value;
            }
            bit = position;
            last = value;
            at += length;
        }
    }

    private void sum(long[] out, int from, int to) {
        byte[] data = in.data;
        int step = width;
        long mask = step == 0 ? 0 : Bits.mask(step);
        long delta = minDelta;
        long value = last;
        long position = bit;
        for (int i = from; i < to; i++, position += step) {
            value += delta + (Bits.from(data, position) & mask);
            out[i] = value;
        }
        bit = position;
        last = value;
    }

    private void sumWide(long[] out, int from, int to) {
        for (int i = from; i < to; i++, bit += width) {
            long field = (Bits.from(in.data, bit) & 0xFFFF_FFFFL) | Bits.from(in.data, bit + 32) << 32;
            last += minDelta + (field & Bits.mask(width));
            out[i] = last;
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
