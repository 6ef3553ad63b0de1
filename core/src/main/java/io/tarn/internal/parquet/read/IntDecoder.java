package io.tarn.internal.parquet.read;

import io.tarn.data.IntVector;
import io.tarn.data.Vector;
import java.nio.ByteBuffer;

/** Decodes BOOLEAN, INT32 and FLOAT. */
final class IntDecoder extends ValueDecoder {
    private final boolean isBoolean;
    private int[] values = Buffers.NO_INTS;
    /** Without slack, so that the bounds check of a lookup also checks its id. */
    private int[] dictionary = Buffers.NO_INTS;

    IntDecoder(Workspace workspace, FileField leaf) {
        super(workspace, leaf);
        isBoolean = leaf.physicalType() == PhysicalType.BOOLEAN;
    }

    @Override
    Vector decodeDictionary(PageReader pages, PageHeader header) {
        if (isBoolean) {
            throw Encodings.refuse(Encodings.RLE_DICTIONARY);
        }
        ByteBuffer entries = loadEntries(pages, header);
        dictionary = new int[header.valueCount];
        entries.asIntBuffer().get(dictionary);
        return new IntVector(header.valueCount, dictionary, null);
    }

    @Override
    void start() {
        if (isBoolean && encoding == Encodings.PLAIN) {
            runs.startPacked(page.data, page.position, page.end, 1);
            encoding = Encodings.RLE;
        } else if (isBoolean && encoding == Encodings.RLE) {
            runs.start(page, page.readLittleEndian(Integer.BYTES), 1);
        } else if (!isBoolean && encoding == Encodings.DELTA_BINARY_PACKED) {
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
                runs.read(values, size, count);
                lookUp(dictionary, values, size, size + count);
            }
            case Encodings.RLE -> runs.read(values, size, count);
            case Encodings.DELTA_BINARY_PACKED -> {
                long[] sums = workspace.longs(count);
                deltas.read(sums, 0, count);
                narrow(sums, values, size, count);
            }
            default -> takePlain(count).asIntBuffer().get(values, size, count);
        }
    }

    private static void lookUp(int[] entries, int[] ids, int from, int to) {
        try {
            for (int i = from; i < to; i++) {
                ids[i] = entries[ids[i]];
            }
        } catch (ArrayIndexOutOfBoundsException e) {
            throw unknownEntry(e);
        }
    }

    private static void narrow(long[] sums, int[] out, int from, int count) {
        for (int i = 0; i < count; i++) {
            out[from + i] = (int) sums[i];
        }
    }

    @Override
    Vector finish(Slots slots) {
        values = slots.spread(values, size);
        return new IntVector(slots.count(), values, slots.nulls());
    }
}
