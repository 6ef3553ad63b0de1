package io.tarn.internal.mosaic;

import io.tarn.data.BytesVector;
import io.tarn.data.Dictionary;
import io.tarn.data.DictionaryEncoder;
import io.tarn.data.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects a page's values as they are spelled, and chooses the encoding when all are known. */
final class PageBuffer {
    private static final int MAX_ENTRIES = 255;
    private static final int MAX_DICTIONARY_BYTES = 32 << 10;

    private final ValueCoding coding;
    private final Output plain = new Output();
    private final Output nulls = new Output();
    private int count;
    private int nullCount;

    PageBuffer(ValueCoding coding) {
        this.coding = coding;
    }

    void add(Vector values, int added) {
        boolean[] flags = values.nulls();
        for (int row = 0; flags != null && row < added; row++) {
            if (flags[row]) {
                nulls.putBits(count + row, 1, 1);
                nullCount++;
            }
        }
        coding.write(values, added, plain);
        count += added;
    }

    Page finish() {
        int valueCount = count - nullCount;
        if (valueCount == 0) {
            return Page.ofNulls(coding, count);
        }
        if (nullCount > 0) {
            nulls.putBits(count - 1, 1, 0);
        }
        Input first = coding.slice(plain.asInput(), 1);
        int width = first.remaining();
        // The bytes repeat with the length of the first value only if all values equal it.
        if (Arrays.equals(plain.array(), 0, plain.size() - width, plain.array(), width, plain.size())) {
            return new Page(coding, count, Encoding.CONSTANT, first, nulls.asInput(), Page.NOTHING);
        }
        Page coded = withDictionary(valueCount);
        return coded != null
                ? coded
                : new Page(coding, count, Encoding.PLAIN, Page.NOTHING, nulls.asInput(), plain.asInput());
    }

    /** Absent if there are too many distinct values, or nothing would be saved. */
    private @Nullable Page withDictionary(int valueCount) {
        DictionaryEncoder encoder = new DictionaryEncoder(MAX_ENTRIES, MAX_DICTIONARY_BYTES);
        byte[] ids = new byte[valueCount];
        Input values = plain.asInput();
        for (int i = 0; i < valueCount; i++) {
            int start = values.position();
            coding.skip(values, 1);
            int id = encoder.idOf(plain.array(), BytesVector.span(start, values.position() - start));
            if (id == DictionaryEncoder.FULL) {
                return null;
            }
            ids[i] = (byte) id;
        }
        Dictionary entries = encoder.dictionary();
        Output header = new Output();
        header.putVarint(entries.size());
        for (int id = 0; id < entries.size(); id++) {
            int length = BytesVector.lengthOf(entries.spans()[id]);
            header.reserve(length).put(entries.data(), BytesVector.startOf(entries.spans()[id]), length);
        }
        int width = Page.idBits(entries.size());
        int packedBytes = Page.bytesFor((long) valueCount * width);
        if (header.size() + packedBytes >= plain.size()) {
            return null;
        }
        Output packed = new Output();
        packed.reserve(packedBytes).position(packedBytes);
        for (int i = 0; i < valueCount; i++) {
            packed.putBits((long) i * width, width, ids[i] & 0xFF);
        }
        return new Page(coding, count, Encoding.DICTIONARY, header.asInput(), nulls.asInput(), packed.asInput());
    }
}
