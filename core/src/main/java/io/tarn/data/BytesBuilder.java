package io.tarn.data;

import io.tarn.internal.concurrent.Allowance;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link BytesVector}: coded while the column has few distinct values, and flat from then on. Coded values
 * take less memory, and cost an int each to gather, filter and write.
 */
public final class BytesBuilder extends VectorBuilder {
    private static final int MAX_DICTIONARY_ENTRIES = 4096;
    private static final int MAX_DICTIONARY_BYTES = 96 * 1024;

    /** Absent once the builder is flat. */
    private @Nullable DictionaryEncoder encoder = new DictionaryEncoder(MAX_DICTIONARY_ENTRIES, MAX_DICTIONARY_BYTES);

    private int[] ids = {};
    private long[] spans = {};
    private byte[] data = {};
    private int usedBytes;

    public void add(byte[] value) {
        add(value, 0, value.length);
    }

    public void add(byte[] source, int start, int length) {
        reserve(1);
        if (encoder != null) {
            int id = encoder.idOf(source, BytesVector.span(start, length));
            if (id != DictionaryEncoder.FULL) {
                ids[size++] = id;
                return;
            }
            flatten(encoder.dictionary());
        }
        reserveBytes(length);
        spans[size++] = copy(source, start, length);
    }

    @Override
    void resize(int capacity) {
        if (encoder != null) {
            ids = Arrays.copyOf(ids, capacity);
        } else {
            spans = Arrays.copyOf(spans, capacity);
        }
    }

    @Override
    void growContent(double factor) {
        if (scaled(usedBytes, factor) > data.length) {
            growData(scaled(usedBytes, factor));
        }
    }

    @Override
    void putNull() {
        if (encoder != null) {
            ids[size] = 0;
        } else {
            spans[size] = BytesVector.span(usedBytes, 0);
        }
    }

    @Override
    void putRange(Vector source, int from, int count) {
        BytesVector values = (BytesVector) source;
        if (encoder != null) {
            if (encoder.encode(values, from, count, ids, size)) {
                return;
            }
            flatten(encoder.dictionary());
        }
        if (values.isPacked() && count > 0) {
            putPacked(values, from, count);
        } else {
            putFlat(values, from, count);
        }
    }

    /** Stays flat from now on. */
    void stopCoding() {
        if (encoder != null) {
            flatten(encoder.dictionary());
        }
    }

    private void putPacked(BytesVector values, int from, int count) {
        int first = BytesVector.startOf(values.spanAt(from));
        long last = values.spanAt(from + count - 1);
        int length = BytesVector.startOf(last) + BytesVector.lengthOf(last) - first;
        reserveBytes(length);
        long shift = BytesVector.span(usedBytes - first, 0);
        copy(values.data(), first, length);
        // The compiler vectorises a loop that works in place, and not one between two arrays.
        long[] target = spans;
        System.arraycopy(values.spans(), from, target, size, count);
        for (int i = size, end = size + count; i < end; i++) {
            target[i] += shift;
        }
    }

    private void putFlat(BytesVector values, int from, int count) {
        long total = 0;
        int first = Integer.MAX_VALUE;
        int end = 0;
        for (int i = 0; i < count; i++) {
            long span = values.spanAt(from + i);
            int length = BytesVector.lengthOf(span);
            if (length > 0) {
                total += length;
                first = Math.min(first, BytesVector.startOf(span));
                end = Math.max(end, BytesVector.startOf(span) + length);
            }
        }
        // Values that lie close together, as in a page with its length prefixes, are copied in one piece.
        if (values.dictionary() == null && total > 0 && end - first <= total + 4L * count) {
            reserveBytes(end - first);
            long base = BytesVector.span(usedBytes, 0);
            long shift = base - BytesVector.span(first, 0);
            copy(values.data(), first, end - first);
            long[] sourceSpans = values.spans();
            for (int i = 0; i < count; i++) {
                long span = sourceSpans[from + i];
                spans[size + i] = BytesVector.lengthOf(span) == 0 ? base : span + shift;
            }
            return;
        }
        reserveBytes(total);
        for (int i = 0; i < count; i++) {
            long span = values.isNull(from + i) ? 0 : values.spanAt(from + i);
            spans[size + i] = copy(values.data(), BytesVector.startOf(span), BytesVector.lengthOf(span));
        }
    }

    /** Rows so far keep pointing into a copy of the dictionary's bytes. */
    private void flatten(Dictionary dictionary) {
        Vector coded = build();
        spans = new long[ids.length];
        for (int row = 0; row < size; row++) {
            spans[row] = coded.isNull(row) ? 0 : dictionary.spans()[ids[row]];
        }
        data = dictionary.data().clone();
        usedBytes = dictionary.usedBytes();
        ids = new int[0];
        encoder = null;
    }

    private void reserveBytes(long count) {
        if (usedBytes + count > data.length) {
            growData(grown(data.length, usedBytes + count));
        }
    }

    private void growData(int length) {
        Allowance.spend((long) length - data.length);
        data = Arrays.copyOf(data, length);
    }

    private long copy(byte[] source, int start, int length) {
        System.arraycopy(source, start, data, usedBytes, length);
        long span = BytesVector.span(usedBytes, length);
        usedBytes += length;
        return span;
    }

    @Override
    Vector wrap(boolean @Nullable [] nulls) {
        return encoder != null
                ? new BytesVector(size, encoder.dictionary(), ids, nulls)
                : new BytesVector(size, data, spans, nulls);
    }

    @Override
    void clearValues() {
        usedBytes = 0;
    }

    @Override
    long valueBytes() {
        return encoder != null ? 4L * ids.length + encoder.retainedBytes() : 8L * spans.length + data.length;
    }
}
