package io.tarn.internal.mosaic;

import io.tarn.storage.InputFile;
import java.nio.ByteBuffer;

/** Reads a range of an array. Numbers are big-endian, and reading past the end is a {@link ReadFailure}. */
final class Input {
    private final ByteBuffer bytes;
    private final int limit;
    private int position;

    Input(byte[] data, int from, int limit) {
        this(ByteBuffer.wrap(data), from, limit);
    }

    private Input(ByteBuffer bytes, int from, int limit) {
        this.bytes = bytes;
        this.position = from;
        this.limit = limit;
    }

    static Input of(InputFile file, long position, long length) {
        byte[] data = Blocks.allocate(length);
        file.read(position, data, 0, (int) length);
        return new Input(data, 0, (int) length);
    }

    /** The whole array, for absolute reads. */
    ByteBuffer bytes() {
        return bytes;
    }

    int position() {
        return position;
    }

    int remaining() {
        return limit - position;
    }

    /** Steps over so many bytes, and returns where they start. */
    int skip(long length) {
        if (length < 0 || length > limit - position) {
            throw ReadFailure.corrupt("it ends inside a value");
        }
        int start = position;
        position += (int) length;
        return start;
    }

    /** What was read from {@code start} on, to be read again. */
    Input since(int start) {
        return new Input(bytes, start, position);
    }

    /** The next bytes as an input of their own. */
    Input slice(long length) {
        return since(skip(length));
    }

    Input copy() {
        return new Input(bytes, position, limit);
    }

    int readByte() {
        return bytes.get(skip(1)) & 0xFF;
    }

    int readInt() {
        return bytes.getInt(skip(Integer.BYTES));
    }

    long readLong() {
        return bytes.getLong(skip(Long.BYTES));
    }

    /** An unsigned number of up to 32 bits. */
    long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            int next = readByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw ReadFailure.corrupt("a number is too long");
    }

    /** A varint from 0 to {@code max}. */
    int readUpTo(int max, String what) {
        long value = readVarint();
        if (value > max) {
            throw ReadFailure.corrupt(what + " cannot be " + value);
        }
        return (int) value;
    }

    /** The number of items that follow, each of a byte or more. */
    int readCount() {
        return readUpTo(remaining(), "a count");
    }

    /** Bits counted from the position on, the lowest of each byte first. The caller has checked that they exist. */
    int bitsAt(long first, int width) {
        long word = 0;
        int shift = (int) (first & 7);
        int at = position + (int) (first >>> 3);
        for (int held = 0; held < shift + width; held += Byte.SIZE) {
            word |= (bytes.get(at++) & 0xFFL) << held;
        }
        return (int) ((word >>> shift) & ((1L << width) - 1));
    }

    void checkEnd(String what) {
        if (position != limit) {
            throw ReadFailure.corrupt(what + " is longer than its content");
        }
    }
}
