package io.tarn.internal.parquet.write;

import io.tarn.data.BytesVector;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** The byte strings of one page without a dictionary, copied end to end. */
final class FlatBytes {
    private final Leaf leaf;
    private final Settings settings;
    private final boolean separatesLengths;
    private final ByteSink bytes = new ByteSink();
    private long[] spans = {};
    private int count;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the loads.
    private int prefetched;

    FlatBytes(Leaf leaf, Settings settings) {
        this.leaf = leaf;
        this.settings = settings;
        // Within a collection, Paimon 1.3.1 and 2.1 fail on DELTA_BYTE_ARRAY.
        this.separatesLengths = settings.deltas() && !leaf.isRepeated();
    }

    /** Returns how many of the slots held a value. Neighbours in the source are copied in one piece. */
    int add(BytesVector vector, int from, int to) {
        spans = Scratch.grown(spans, count + to - from);
        prefetch(vector, from, to);
        boolean[] nulls = vector.nulls();
        int at = count;
        int end = bytes.size();
        int runStart = 0;
        int runEnd = 0;
        for (int i = from; i < to; i++) {
            if (nulls != null && nulls[i]) {
                continue;
            }
            long span = vector.spanAt(i);
            int length = BytesVector.lengthOf(span);
            if (BytesVector.startOf(span) != runEnd) {
                bytes.put(vector.data(), runStart, runEnd - runStart);
                runStart = BytesVector.startOf(span);
                runEnd = runStart;
            }
            runEnd += length;
            spans[at++] = BytesVector.span(end, length);
            end += length;
        }
        bytes.put(vector.data(), runStart, runEnd - runStart);
        int added = at - count;
        count = at;
        return added;
    }

    /** Sorted values lie scattered in memory. Here their cache misses overlap, which between copies they do not. */
    private void prefetch(BytesVector vector, int from, int to) {
        byte[] data = vector.data();
        int sum = 0;
        for (int i = from; i < to; i++) {
            long span = vector.spanAt(i);
            int length = BytesVector.lengthOf(span);
            if (length > 0) {
                sum += data[BytesVector.startOf(span)] + data[BytesVector.startOf(span) + length - 1];
            }
        }
        prefetched = sum;
    }

    /** Writes the values and forgets them. */
    ValueEncoder.Encoded drain(ByteSink out) {
        Bounds bounds = boundsOf(leaf, bytes.data(), spans, count);
        Encoding encoding = Encoding.PLAIN;
        if (leaf.width() > 0) {
            out.put(bytes.data(), 0, bytes.size());
        } else if (separatesLengths) {
            // Paimon 1.3.1 silently misreads DELTA_LENGTH_BYTE_ARRAY. With no shared prefixes, this is the same but for
            // a run of zeros in front.
            encoding = Encoding.DELTA_BYTE_ARRAY;
            DeltaPacker.writeZeros(count, out);
            for (int i = 0; i < count; i++) {
                spans[i] = BytesVector.lengthOf(spans[i]);
            }
            Scratch.get().deltas().write(spans, count, Integer.SIZE, out);
            out.put(bytes.data(), 0, bytes.size());
        } else {
            writePlain(leaf, bytes.data(), spans, count, out);
        }
        count = 0;
        bytes.clear(4L * settings.pageBytes());
        return new ValueEncoder.Encoded(encoding, bounds);
    }

    /** Values of a fixed width have no byte order, and their bounds are kept by {@link WideEncoder}. */
    static @Nullable Bounds boundsOf(Leaf leaf, byte[] data, long[] spans, int count) {
        return leaf.width() > 0 ? null : BytesExtremes.of(leaf.type(), data, spans, count);
    }

    static void writePlain(Leaf leaf, byte[] data, long[] spans, int count, ByteSink out) {
        for (int i = 0; i < count; i++) {
            if (leaf.width() == 0) {
                out.putFixed(BytesVector.lengthOf(spans[i]), Integer.BYTES);
            }
            out.put(data, BytesVector.startOf(spans[i]), BytesVector.lengthOf(spans[i]));
        }
    }

    long retainedBytes() {
        return bytes.data().length + 8L * spans.length;
    }
}
