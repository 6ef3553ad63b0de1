package io.tarn.data;

import java.util.Arrays;

/**
 * The entries that a coded {@link BytesVector} refers to.
 *
 * <p>Entries are only ever added, so what a consumer has learned about an id stays true for as long as it sees the same
 * dictionary object. The bytes may still be reused once the producer has moved on to another dictionary.
 */
public final class Dictionary {
    private byte[] data;
    private long[] spans;
    private int size;
    private int usedBytes;

    /** Wraps {@code size} entries, each a {@link BytesVector#span} of {@code data}. */
    public Dictionary(int size, byte[] data, long[] spans) {
        this.data = data;
        // Null rows hold id 0, which must resolve even when there is no entry.
        this.spans = size == 0 ? new long[4] : spans;
        this.size = size;
    }

    public int size() {
        return size;
    }

    public byte[] data() {
        return data;
    }

    public long[] spans() {
        return spans;
    }

    int usedBytes() {
        return usedBytes;
    }

    int add(byte[] source, int start, int length) {
        if (size == spans.length) {
            spans = Arrays.copyOf(spans, size * 2);
        }
        // The slack lets readers load a whole word at the start of any entry.
        int needed = usedBytes + length + Long.BYTES;
        if (needed > data.length) {
            data = Arrays.copyOf(data, Math.max(needed, data.length * 2));
        }
        System.arraycopy(source, start, data, usedBytes, length);
        spans[size] = BytesVector.span(usedBytes, length);
        usedBytes += length;
        return size++;
    }
}
