package io.tarn.internal.textform;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.util.Arrays;

/** UTF-8 text under construction. */
public final class TextBuffer {
    private byte[] bytes = new byte[64];
    private int size;
    private final int wantedBytes;

    public TextBuffer() {
        this(Integer.MAX_VALUE);
    }

    /** Only so many of the first bytes are right, and some way past them appending fails as it does past 2 GB. */
    TextBuffer(int wantedBytes) {
        this.wantedBytes = wantedBytes;
    }

    /** The text is the first {@link #size()} bytes, until more is appended. A spare word follows it. */
    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    /** Removes and returns the text from a position on. */
    public byte[] cut(int from) {
        byte[] rest = Arrays.copyOfRange(bytes, from, size);
        size = from;
        return rest;
    }

    void appendCodePoint(int codePoint) {
        int following = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        append((char) ((following == 0 ? 0 : 0xFF80 >> following) | codePoint >> (6 * following)));
        for (int i = following - 1; i >= 0; i--) {
            append((char) (0x80 | (codePoint >> (6 * i) & 0x3F)));
        }
    }

    public void append(char ascii) {
        reserve(1);
        bytes[size++] = (byte) ascii;
    }

    public void append(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        append(encoded, 0, encoded.length);
    }

    public void append(byte[] source, int start, int length) {
        int kept = Math.min(length, wantedBytes);
        reserve(kept);
        System.arraycopy(source, start, bytes, size, kept);
        size += kept;
    }

    void appendLong(long value) {
        if (value == Long.MIN_VALUE) {
            append(Long.toString(value));
            return;
        }
        if (value < 0) {
            append('-');
        }
        long magnitude = Math.abs(value);
        appendDigits(magnitude, PowersOfTen.digitsOf(magnitude));
    }

    /** Appends the last {@code count} digits of a number that is not negative, with leading zeros. */
    void appendDigits(long value, int count) {
        reserve(count);
        long rest = value;
        for (int i = size + count - 1; i >= size; i--) {
            long next = rest / 10;
            bytes[i] = (byte) ('0' + (rest - next * 10));
            rest = next;
        }
        size += count;
    }

    private void reserve(int count) {
        if (count > bytes.length - Long.BYTES - size) {
            grow((long) size + count + Long.BYTES);
        }
    }

    private void grow(long needed) {
        long limit = Math.min(Integer.MAX_VALUE - 16, 2L * wantedBytes + Long.BYTES);
        if (needed > limit) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED, "The text of one batch exceeds 2 GB. Use smaller values.");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(limit, Math.max(needed, 2L * bytes.length)));
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }
}
