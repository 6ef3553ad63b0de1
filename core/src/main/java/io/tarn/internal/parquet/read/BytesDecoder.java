package io.tarn.internal.parquet.read;

import io.tarn.data.BytesVector;
import io.tarn.data.Dictionary;
import io.tarn.data.Vector;

/**
 * Decodes BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY and INT96. A batch is dictionary ids or spans of the page where it can be.
 * Only one that draws on several sources is copied, to the arena.
 */
final class BytesDecoder extends ValueDecoder {
    private enum Source {
        DICTIONARY,
        PAGE,
        ARENA
    }

    private final DeltaDecoder prefixLengths = new DeltaDecoder();
    private Source source = Source.PAGE;
    private Dictionary dictionary = new Dictionary(0, Buffers.NO_BYTES, Buffers.NO_LONGS);
    private int[] ids = Buffers.NO_INTS;
    private long[] spans = Buffers.NO_LONGS;
    private byte[] arena = Buffers.NO_BYTES;
    private int arenaBytes;
    /** The last value of a DELTA_BYTE_ARRAY page, with which the next one shares a prefix. */
    private byte[] previous = Buffers.NO_BYTES;

    private int previousLength;

    BytesDecoder(Workspace workspace, FileField leaf) {
        super(workspace, leaf);
    }

    @Override
    Vector decodeDictionary(PageReader pages, PageHeader header) {
        Cursor entries = new Cursor();
        entries.reset(pages.load(header, dictionary.data()), 0, header.uncompressedBytes);
        long[] entrySpans = Buffers.fit(dictionary.spans(), header.valueCount);
        decodePlain(entries, entrySpans, 0, header.valueCount);
        dictionary = new Dictionary(header.valueCount, entries.data, entrySpans);
        return new BytesVector(header.valueCount, entries.data, entrySpans, null);
    }

    @Override
    void leavePage() {
        if (size > 0 && source == Source.PAGE) {
            switchToArena();
        }
    }

    @Override
    void start() {
        if (encoding == Encodings.DELTA_BYTE_ARRAY) {
            // Tarn's own pages share no prefixes, so their values can stay where they are.
            if (prefixLengths.startAndPass(page) && valueBytes == 0) {
                encoding = Encodings.DELTA_LENGTH_BYTE_ARRAY;
            }
            deltas.startAndPass(page);
            previousLength = 0;
        } else if (encoding == Encodings.DELTA_LENGTH_BYTE_ARRAY && valueBytes == 0) {
            deltas.startAndPass(page);
        } else if (encoding != Encodings.PLAIN) {
            throw Encodings.refuse(encoding);
        }
    }

    @Override
    void decode(int count) {
        Source origin = encoding == Encodings.RLE_DICTIONARY
                ? Source.DICTIONARY
                : encoding == Encodings.DELTA_BYTE_ARRAY ? Source.ARENA : Source.PAGE;
        if (size == 0) {
            source = origin;
            arenaBytes = 0;
            hasGaps = false;
        } else if (source != origin) {
            switchToArena();
        }
        if (origin == Source.DICTIONARY) {
            ids = Buffers.fit(ids, (long) size + count);
            runs.read(ids, size, count);
            checkIds(ids, size, size + count, dictionary.size() - 1);
        } else {
            decodeSpans(count, true);
        }
        if (source != origin) {
            copyToArena(origin, size, size + count);
        }
    }

    private static void checkIds(int[] ids, int from, int to, int last) {
        int signs = 0;
        for (int i = from; i < to; i++) {
            signs |= ids[i] | (last - ids[i]);
        }
        if (signs < 0) {
            throw unknownEntry(null);
        }
    }

    @Override
    void discard(int count) {
        decodeSpans(count, false);
    }

    private void decodeSpans(int count, boolean keep) {
        spans = Buffers.fit(spans, (long) size + count);
        if (encoding == Encodings.PLAIN) {
            decodePlain(page, spans, size, count);
            return;
        }
        deltas.read(spans, size, count);
        layOut(count);
        if (encoding == Encodings.DELTA_BYTE_ARRAY) {
            long[] prefixes = workspace.longs(count);
            prefixLengths.read(prefixes, 0, count);
            joinPrefixes(prefixes, count, keep);
        }
    }

    private void decodePlain(Cursor in, long[] out, int from, int count) {
        if (valueBytes > 0) {
            int start = in.take((long) count * valueBytes);
            for (int i = 0; i < count; i++) {
                out[from + i] = BytesVector.span(start + i * valueBytes, valueBytes);
            }
            return;
        }
        byte[] data = in.data;
        int position = in.position;
        int end = in.end;
        for (int i = from; i < from + count; i++) {
            int length = (int) Bits.word(data, position);
            position += Integer.BYTES;
            if (length < 0 || length > end - position) {
                throw Cursor.endsEarly();
            }
            out[i] = BytesVector.span(position, length);
            position += length;
        }
        in.position = position;
    }

    /** Turns lengths into the spans of values that lie end to end in the page. */
    private void layOut(int count) {
        long[] out = spans;
        long position = page.position;
        for (int i = size, end = size + count; i < end; i++) {
            long length = out[i] & 0xFFFF_FFFFL;
            out[i] = position << 32 | length;
            position += length;
        }
        page.take(position - page.position);
    }

    /** Replaces spans of suffixes by those of whole values in the arena. */
    private void joinPrefixes(long[] prefixes, int count, boolean keep) {
        for (int i = 0; i < count; i++) {
            long suffix = spans[size + i];
            int prefix = (int) prefixes[i];
            int length = prefix + BytesVector.lengthOf(suffix);
            if (prefix < 0 || prefix > previousLength || (valueBytes > 0 && length != valueBytes)) {
                throw ReadFailure.corrupt("a value's prefix does not fit the value before it");
            }
            previous = Buffers.fit(previous, length);
            System.arraycopy(page.data, BytesVector.startOf(suffix), previous, prefix, length - prefix);
            previousLength = length;
            if (keep) {
                spans[size + i] = append(previous, 0, length);
            }
        }
    }

    private void switchToArena() {
        if (source != Source.ARENA) {
            copyToArena(source, 0, size);
            source = Source.ARENA;
        }
    }

    private void copyToArena(Source origin, int from, int to) {
        if (origin == Source.DICTIONARY) {
            spans = Buffers.fit(spans, to);
            for (int i = from; i < to; i++) {
                long entry = dictionary.spans()[ids[i]];
                spans[i] = append(dictionary.data(), BytesVector.startOf(entry), BytesVector.lengthOf(entry));
            }
            return;
        }
        int start = BytesVector.startOf(spans[from]);
        int end = BytesVector.startOf(spans[to - 1]) + BytesVector.lengthOf(spans[to - 1]);
        long shift = BytesVector.span(BytesVector.startOf(append(page.data, start, end - start)) - start, 0);
        for (int i = from; i < to; i++) {
            spans[i] += shift;
        }
    }

    private long append(byte[] data, int start, int length) {
        arena = Buffers.fit(arena, (long) arenaBytes + length);
        System.arraycopy(data, start, arena, arenaBytes, length);
        arenaBytes += length;
        return BytesVector.span(arenaBytes - length, length);
    }

    @Override
    Vector finish(Slots slots) {
        if (source == Source.DICTIONARY && size > 0) {
            ids = slots.spread(ids, size);
            return new BytesVector(slots.count(), dictionary, ids, slots.nulls());
        }
        spans = slots.spread(spans, size);
        byte[] data = source == Source.ARENA ? arena : page.data;
        return hasGaps || slots.nulls() != null
                ? new BytesVector(slots.count(), data, spans, slots.nulls())
                : BytesVector.packed(slots.count(), data, spans);
    }
}
