package io.tarn.internal.codec;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Reads Hadoop's framing: a frame is its plain length and then blocks, each after its own length. */
final class HadoopBlockInput extends InputStream {
    private static final int MAX_BLOCK_BYTES = 16 << 20;

    private final InputStream packed;
    private final Codec codec;
    private byte[] block = {};
    private int position;
    private int end;
    private int leftInFrame;

    HadoopBlockInput(InputStream packed, Codec codec) {
        this.packed = packed;
        this.codec = codec;
    }

    @Override
    public int read() throws IOException {
        return fill() ? block[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, end - position);
        System.arraycopy(block, position, target, offset, count);
        position += count;
        return count;
    }

    private boolean fill() throws IOException {
        while (position == end) {
            byte[] header = packed.readNBytes(Integer.BYTES);
            if (header.length == 0 && leftInFrame == 0) {
                return false;
            }
            int length =
                    header.length == Integer.BYTES ? ByteBuffer.wrap(header).getInt() : -1;
            if (length < 0) {
                throw new IOException("a frame is cut short or damaged");
            }
            if (leftInFrame == 0) {
                leftInFrame = length;
            } else {
                readBlock(length);
            }
        }
        return true;
    }

    private void readBlock(int length) throws IOException {
        int room = Math.min(leftInFrame, MAX_BLOCK_BYTES);
        byte[] source = packed.readNBytes(Math.min(length, 2 * MAX_BLOCK_BYTES));
        block = block.length >= room ? block : new byte[room];
        int plain = source.length < length ? -1 : codec.decompressUpTo(source, 0, length, block, 0, room);
        if (plain < 0 || plain > room) {
            throw new IOException("a block is cut short or damaged");
        }
        position = 0;
        end = plain;
        leftInFrame -= plain;
    }

    @Override
    public void close() throws IOException {
        packed.close();
    }
}
