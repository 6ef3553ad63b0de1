package io.tarn.internal.parquet.write;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing array of bytes. Numbers are little-endian, and a whole word may be stored or loaded at any position. */
final class ByteSink {
    static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final byte[] EMPTY = {};
    private static final int SLACK = 2 * Long.BYTES;
    private static final int MAX_BYTES = 1 << 30;

    private byte[] data = EMPTY;
    private int size;

    byte[] data() {
        return data;
    }

    int size() {
        return size;
    }

    /** Drops bytes, or accepts those that were written straight into the array that {@link #reserve} returned. */
    void resize(int newSize) {
        size = newSize;
    }

    byte[] reserve(long count) {
        if (size + count + SLACK > data.length) {
            grow(size + count);
        }
        return data;
    }

    private void grow(long needed) {
        if (needed > MAX_BYTES) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED, "A value exceeds 1 GB, too much for a Parquet page. Split it up.");
        }
        long doubled = Math.min(MAX_BYTES, Math.max(64, 2L * data.length));
        data = Arrays.copyOf(data, (int) Math.max(needed, doubled) + SLACK);
    }

    /** Empties the sink, and frees its array if an unusual value has made it longer than {@code keepBytes}. */
    void clear(long keepBytes) {
        size = 0;
        if (data.length > keepBytes) {
            data = EMPTY;
        }
    }

    void putByte(int value) {
        reserve(1)[size++] = (byte) value;
    }

    /** The lowest {@code width} bytes of a number. */
    void putFixed(long value, int width) {
        WORDS.set(reserve(width), size, value);
        size += width;
    }

    void putVarint(long value) {
        byte[] target = reserve(10);
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            target[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        target[size++] = (byte) rest;
    }

    void putZigZag(long value) {
        putVarint((value << 1) ^ (value >> 63));
    }

    void put(byte[] source, int offset, int length) {
        System.arraycopy(source, offset, reserve(length), size, length);
        size += length;
    }

    void put(byte[] source) {
        put(source, 0, source.length);
    }

    /** Overwrites the four bytes at {@code position} with the number of bytes after them. */
    void patchLength(int position) {
        int length = size - position - Integer.BYTES;
        for (int i = 0; i < Integer.BYTES; i++) {
            data[position + i] = (byte) (length >>> (8 * i));
        }
    }

    byte[] toArray() {
        return Arrays.copyOf(data, size);
    }
}
