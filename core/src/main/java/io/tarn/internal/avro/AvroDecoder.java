package io.tarn.internal.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads Avro's binary encoding from a range of an array. */
public final class AvroDecoder {
    private final byte[] buffer;
    private final int limit;
    private int position;

    public AvroDecoder(byte[] buffer, int from, int limit) {
        this.buffer = buffer;
        this.position = from;
        this.limit = limit;
    }

    public AvroDecoder(byte[] buffer) {
        this(buffer, 0, buffer.length);
    }

    public byte[] buffer() {
        return buffer;
    }

    public int position() {
        return position;
    }

    public void seek(int newPosition) {
        position = newPosition;
    }

    public boolean isAtEnd() {
        return position == limit;
    }

    int remaining() {
        return limit - position;
    }

    /** Reads a boolean, or the bits of a float or double. */
    long readLittleEndian(int length) {
        int start = skip(length);
        long bits = 0;
        for (int i = 0; i < length; i++) {
            bits |= (buffer[start + i] & 0xFFL) << (Byte.SIZE * i);
        }
        return bits;
    }

    public long readLong() {
        int at = position;
        if (at < limit && buffer[at] >= 0) {
            position = at + 1;
            return (buffer[at] >>> 1) ^ -(buffer[at] & 1L);
        }
        return readLongOfManyBytes();
    }

    private long readLongOfManyBytes() {
        long zigzag = 0;
        int at = position;
        for (int shift = 0; shift < Long.SIZE && at < limit; shift += 7) {
            byte next = buffer[at++];
            zigzag |= (next & 0x7FL) << shift;
            if (next >= 0) {
                position = at;
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw new IllegalArgumentException("it ends inside a number");
    }

    public int readInt() {
        long value = readLong();
        if (value != (int) value) {
            throw new IllegalArgumentException(value + " is too large for its field");
        }
        return (int) value;
    }

    /** Reads the index of one of so many choices: a union's branch, or a constant. */
    public int readChoice(int choices) {
        long index = readLong();
        if (index < 0 || index >= choices) {
            throw new IllegalArgumentException("a field with " + choices + " choices holds " + index);
        }
        return (int) index;
    }

    /** Reads the branch of a union of null and one other type. */
    public boolean readPresence() {
        return readChoice(2) == 1;
    }

    public @Nullable Long readOptionalLong() {
        return readPresence() ? Long.valueOf(readLong()) : null;
    }

    public @Nullable Integer readOptionalInt() {
        return readPresence() ? Integer.valueOf(readInt()) : null;
    }

    /** Steps over so many bytes, and returns where they start. */
    public int skip(long length) {
        if (length < 0 || length > limit - position) {
            throw new IllegalArgumentException("it ends inside a value");
        }
        int start = position;
        position += (int) length;
        return start;
    }

    /** Steps over a string or bytes value, and returns where its content starts. */
    public int skipBytes() {
        return skip(readLong());
    }

    /** The bytes from {@code start} to the position. */
    public byte[] copySince(int start) {
        return Arrays.copyOfRange(buffer, start, position);
    }

    /** Whether the bytes from {@code start} to the position are these. */
    public boolean matchesSince(int start, byte[] expected) {
        return Arrays.equals(buffer, start, position, expected, 0, expected.length);
    }

    /** Steps over these bytes if they come next. */
    public boolean skipIfNext(byte[] expected) {
        int end = position + expected.length;
        boolean next = end <= limit && Arrays.equals(buffer, position, end, expected, 0, expected.length);
        position = next ? end : position;
        return next;
    }

    public byte[] readBytes() {
        return copySince(skipBytes());
    }

    public String readString() {
        int start = skipBytes();
        return new String(buffer, start, position - start, UTF_8);
    }

    public @Nullable String readOptionalString() {
        return readPresence() ? readString() : null;
    }

    /** The number of items in the next block of an array or map; 0 at its end. Each item must take a byte or more. */
    public int readItemCount() {
        long count = readLong();
        if (count < 0) {
            count = -count;
            readLong(); // The block's size in bytes.
        }
        if (count < 0 || count > limit - position) {
            throw new IllegalArgumentException("it ends inside a list");
        }
        return (int) count;
    }

    public List<String> readStrings() {
        int count = readItemCount();
        if (count == 0) {
            return List.of();
        }
        List<String> strings = new ArrayList<>(count);
        for (; count > 0; count = readItemCount()) {
            for (int i = 0; i < count; i++) {
                strings.add(readString());
            }
        }
        return Collections.unmodifiableList(strings);
    }

    public @Nullable List<String> readOptionalStrings() {
        return readPresence() ? readStrings() : null;
    }
}
