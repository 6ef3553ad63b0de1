package io.tarn.internal.parquet.read;

import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import java.nio.ByteBuffer;

/** Decodes INT64 and DOUBLE. */
final class LongDecoder extends ValueDecoder {
    private long[] values = Buffers.NO_LONGS;
    /** Without slack, so that the bounds check of a lookup also checks its id. */
    private long[] dictionary = Buffers.NO_LONGS;

    LongDecoder(Workspace workspace, FileField leaf) {
        super(workspace, leaf);
    }

    @Override
    Vector decodeDictionary(PageReader pages, PageHeader header) {
        ByteBuffer entries = loadEntries(pages, header);
        dictionary = new long[header.valueCount];
        entries.asLongBuffer().get(dictionary);
        return new LongVector(header.valueCount, dictionary, null);
    }

    @Override
    void start() {
        if (encoding == Encodings.DELTA_BINARY_PACKED) {
            deltas.start(page);
        } else if (encoding != Encodings.PLAIN) {
            throw Encodings.refuse(encoding);
        }
    }

    @Override
    void decode(int count) {
        values = Buffers.fit(values, (long) size + count);
        switch (encoding) {
            case Encodings.RLE_DICTIONARY -> {
                int[] ids = workspace.ints(count);
                runs.read(ids, 0, count);
                lookUp(dictionary, ids, values, size, count);
            }
            case Encodings.DELTA_BINARY_PACKED -> deltas.read(values, size, count);
            default -> takePlain(count).asLongBuffer().get(values, size, count);
        }
    }

    private static void lookUp(long[] entries, int[] ids, long[] out, int from, int count) {
        try {
            for (int i = 0; i < count; i++) {
                out[from + i] = entries[ids[i]];
            }
        } catch (ArrayIndexOutOfBoundsException e) {
            throw unknownEntry(e);
        }
    }

    @Override
    Vector finish(Slots slots) {
        values = slots.spread(values, size);
        return new LongVector(slots.count(), values, slots.nulls());
    }
}
