package io.tarn.internal.parquet.write;

import io.tarn.data.BytesVector;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.error.TarnException;
import io.tarn.types.TypeKind;
import java.time.Instant;

/** Encodes wide decimals and INT96 timestamps by turning them into byte strings of a fixed width. */
final class WideEncoder implements ValueEncoder {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private final Leaf leaf;
    private final BytesEncoder strings;
    private long[] high = {};
    private long[] low = {};
    private int count;

    WideEncoder(Leaf leaf, Settings settings) {
        this.leaf = leaf;
        this.strings = new BytesEncoder(leaf, settings);
    }

    /** The lowest {@code width} bytes of a 128-bit number, big-endian. */
    static void putDecimal(long high, long low, int width, byte[] target, int position) {
        for (int i = 0; i < width; i++) {
            target[position + width - 1 - i] = (byte) ((i < Long.BYTES ? low : high) >>> (8 * i));
        }
    }

    /** Nanoseconds within the day, then the Julian day. */
    private void putTimestamp(long millis, long nanos, ByteSink out) {
        long day = Math.floorDiv(millis, MILLIS_PER_DAY) + JULIAN_DAY_OF_1970;
        if (day != (int) day) {
            throw TarnException.invalidData("The column '" + leaf.name() + "' holds " + Instant.ofEpochMilli(millis)
                    + ", which is too far off for Parquet. Correct it, or use a precision of 3.");
        }
        out.putFixed(Math.floorMod(millis, MILLIS_PER_DAY) * NANOS_PER_MILLI + nanos, Long.BYTES);
        out.putFixed(day, Integer.BYTES);
    }

    @Override
    public long sizeOf(Vector vector, int from, int to) {
        return (long) leaf.width() * (to - from);
    }

    @Override
    public int add(Vector vector, int from, int to) {
        WideVector wide = (WideVector) vector;
        high = Scratch.grown(high, count + to - from);
        low = Scratch.grown(low, count + to - from);
        int end = count;
        for (int i = from; i < to; i++) {
            high[end] = wide.high()[i];
            low[end] = wide.low()[i];
            end += wide.isNull(i) ? 0 : 1;
        }
        int added = strings.add(toBytes(count, end), 0, end - count);
        if (added != REFUSED) {
            count = end;
        }
        return added;
    }

    private BytesVector toBytes(int from, int to) {
        int width = leaf.width();
        ByteSink bytes = Scratch.get().plain();
        long[] spans = Scratch.get().longs(to - from);
        for (int i = from; i < to; i++) {
            spans[i - from] = BytesVector.span(bytes.size(), width);
            if (leaf.type().kind() == TypeKind.DECIMAL) {
                putDecimal(high[i], low[i], width, bytes.reserve(width), bytes.size());
                bytes.resize(bytes.size() + width);
            } else {
                putTimestamp(high[i], low[i], bytes);
            }
        }
        return new BytesVector(to - from, bytes.data(), spans, null);
    }

    @Override
    public boolean settle(boolean last) {
        return strings.settle(last);
    }

    @Override
    public Encoded encode(int from, int to, ByteSink out) {
        return new Encoded(strings.encode(from, to, out).encoding(), bounds(from, to));
    }

    private Bounds bounds(int from, int to) {
        int least = from;
        int greatest = from;
        for (int i = from + 1; i < to; i++) {
            least = isBelow(i, least) ? i : least;
            greatest = isBelow(greatest, i) ? i : greatest;
        }
        return new Bounds(
                leaf.type(), new WideVector(to, high, low, null).take(new int[] {least, greatest}, 0, 2, null));
    }

    private boolean isBelow(int a, int b) {
        return high[a] < high[b] || (high[a] == high[b] && Long.compareUnsigned(low[a], low[b]) < 0);
    }

    @Override
    public void clear() {
        count = 0;
        strings.clear();
    }

    @Override
    public int finishDictionary(ByteSink out) {
        return strings.finishDictionary(out);
    }

    @Override
    public long dictionaryBytes() {
        return strings.dictionaryBytes();
    }

    @Override
    public long retainedBytes() {
        return 16L * high.length + strings.retainedBytes();
    }
}
