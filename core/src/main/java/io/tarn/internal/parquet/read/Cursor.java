package io.tarn.internal.parquet.read;

/** A position in a range of bytes, which refuses to move past the end. */
class Cursor {
    byte[] data = Buffers.NO_BYTES;
    int position;
    int end;

    final void reset(byte[] bytes, int from, int to) {
        data = bytes;
        position = from;
        end = to;
    }

    final int remaining() {
        return end - position;
    }

    /** Moves over some bytes and returns where they start. */
    final int take(long length) {
        if (length < 0 || length > end - position) {
            throw endsEarly();
        }
        int start = position;
        position += (int) length;
        return start;
    }

    final int readByte() {
        if (position >= end) {
            throw endsEarly();
        }
        return data[position++] & 0xFF;
    }

    final int readLittleEndian(int length) {
        int value = 0;
        for (int i = 0; i < length; i++) {
            value |= readByte() << (8 * i);
        }
        return value;
    }

    final long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw ReadFailure.corrupt("a number is longer than 64 bits");
    }

    final long readZigzag() {
        long value = readVarint();
        return (value >>> 1) ^ -(value & 1);
    }

    static ReadFailure endsEarly() {
        return ReadFailure.corrupt("a page or its metadata ends early");
    }
}
