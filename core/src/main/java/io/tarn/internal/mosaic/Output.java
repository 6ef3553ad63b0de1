package io.tarn.internal.mosaic;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.OutputFile;
import java.nio.ByteBuffer;

/** A growing block of bytes. Numbers are big-endian. */
final class Output {
    private ByteBuffer bytes = ByteBuffer.allocate(0);

    int size() {
        return bytes.position();
    }

    int capacity() {
        return bytes.capacity();
    }

    byte[] array() {
        return bytes.array();
    }

    Input asInput() {
        return new Input(array(), 0, size());
    }

    /** The buffer, with room to put so many more bytes. */
    ByteBuffer reserve(long count) {
        if (count > bytes.remaining()) {
            long needed = size() + count;
            if (needed > Blocks.MAX_BYTES) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "A row is too large for Mosaic, whose blocks hold at most " + (Blocks.MAX_BYTES >> 20)
                                + " MB. Split its values up.");
            }
            int capacity = (int) Math.min(Blocks.MAX_BYTES, Math.max(needed, capacity() * 3L / 2));
            bytes = ByteBuffer.allocate(capacity).put(bytes.flip());
        }
        return bytes;
    }

    void putByte(int value) {
        reserve(1).put((byte) value);
    }

    void putVarint(int value) {
        int rest = value;
        for (; (rest & ~0x7F) != 0; rest >>>= 7) {
            putByte(rest | 0x80);
        }
        putByte(rest);
    }

    /** Bytes behind their length. */
    void putSized(byte[] source, int start, int length) {
        putVarint(length);
        reserve(length).put(source, start, length);
    }

    void put(Input source) {
        reserve(source.remaining()).put(source.bytes().array(), source.position(), source.remaining());
    }

    /** Sets up to eight bits of a block that holds nothing but bits, which grows to hold them. */
    void putBits(long first, int width, int value) {
        int missing = Page.bytesFor(first + width) - size();
        if (missing > 0) {
            reserve(missing).position(size() + missing);
        }
        int at = (int) (first >>> 3);
        for (int rest = value << (first & 7); rest != 0; rest >>>= Byte.SIZE) {
            array()[at++] |= (byte) rest;
        }
    }

    void writeTo(OutputFile file) {
        file.write(array(), 0, size());
    }
}
