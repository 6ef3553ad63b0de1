package io.tarn.internal.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes Avro's binary encoding to a growing array. An optional value is a union of null, first, and its type. */
public final class AvroEncoder {
    private static final int MAX_LONG_BYTES = 10;

    private byte[] buffer;
    private int size;

    public AvroEncoder(int expectedBytes) {
        buffer = new byte[expectedBytes];
    }

    public int size() {
        return size;
    }

    /** Holds the bytes so far, until more are written. */
    public byte[] buffer() {
        return buffer;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(buffer, size);
    }

    public void clear() {
        size = 0;
    }

    /** Writes an int or a long, which have one encoding. */
    public void writeLong(long value) {
        reserve(MAX_LONG_BYTES);
        long zigzag = (value << 1) ^ (value >> 63);
        for (; (zigzag & ~0x7FL) != 0; zigzag >>>= 7) {
            buffer[size++] = (byte) (zigzag | 0x80);
        }
        buffer[size++] = (byte) zigzag;
    }

    /** Writes the low {@code length} bytes of a number. */
    void writeLittleEndian(long bits, int length) {
        reserve(length);
        for (int i = 0; i < length; i++) {
            buffer[size + i] = (byte) (bits >>> (Byte.SIZE * i));
        }
        size += length;
    }

    public void writePresence(boolean present) {
        writeLong(present ? 1 : 0);
    }

    public void writeOptionalLong(@Nullable Number value) {
        writePresence(value != null);
        if (value != null) {
            writeLong(value.longValue());
        }
    }

    /** Appends bytes that are encoded already. */
    public void writeRaw(byte[] bytes, int from, int length) {
        reserve(length);
        System.arraycopy(bytes, from, buffer, size, length);
        size += length;
    }

    public void writeRaw(byte[] bytes) {
        writeRaw(bytes, 0, bytes.length);
    }

    public void writeBytes(byte[] bytes) {
        writeLong(bytes.length);
        writeRaw(bytes);
    }

    public void writeString(String text) {
        writeBytes(text.getBytes(UTF_8));
    }

    public void writeOptionalString(@Nullable String text) {
        writePresence(text != null);
        if (text != null) {
            writeString(text);
        }
    }

    /** Starts an array or map of so many items, which {@link #endItems} must follow. */
    public void startItems(int count) {
        if (count > 0) {
            writeLong(count);
        }
    }

    public void endItems() {
        writeLong(0);
    }

    public void writeStrings(List<String> strings) {
        startItems(strings.size());
        for (String text : strings) {
            writeString(text);
        }
        endItems();
    }

    public void writeOptionalStrings(@Nullable List<String> strings) {
        writePresence(strings != null);
        if (strings != null) {
            writeStrings(strings);
        }
    }

    private void reserve(int length) {
        if (length > buffer.length - size) {
            buffer = Arrays.copyOf(buffer, Math.max(Math.addExact(size, length), 2 * buffer.length));
        }
    }
}
