package io.tarn.internal.codec;

import java.io.IOException;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Exception;

/** A frame is its plain length and then LZ4 blocks, each after its own length. Lengths are big-endian ints. */
final class Lz4HadoopFrames implements Compressor {
    static final Compressor INSTANCE = new Lz4HadoopFrames();
    /** Hadoop's reader takes blocks of up to 256 KB. */
    private static final int FRAME_BYTES = 128 * 1024;

    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final Compressor blocks = Lz4Blocks.INSTANCE;

    @Override
    public int decompress(byte[] source, int offset, int length, byte[] target, int targetOffset, int room)
            throws IOException {
        return fillsFromFrames(
                        source, ByteBuffer.wrap(source, offset, length), target, targetOffset, targetOffset + room)
                ? room
                : blocks.decompress(source, offset, length, target, targetOffset, room);
    }

    private boolean fillsFromFrames(byte[] source, ByteBuffer frames, byte[] target, int start, int end)
            throws IOException {
        int at = start;
        while (frames.remaining() >= Integer.BYTES) {
            long frameEnd = at + Integer.toUnsignedLong(frames.getInt());
            if (frameEnd > end) {
                return false;
            }
            while (at < frameEnd) {
                int blockBytes = frames.remaining() < Integer.BYTES ? -1 : frames.getInt();
                if (blockBytes <= 0 || blockBytes > frames.remaining()) {
                    return false;
                }
                try {
                    at += blocks.decompress(source, frames.position(), blockBytes, target, at, (int) frameEnd - at);
                } catch (LZ4Exception notABlock) {
                    return false;
                }
                frames.position(frames.position() + blockBytes);
            }
        }
        return at == end && !frames.hasRemaining();
    }

    @Override
    public int maxCompressedLength(int length) {
        int overhead = HEADER_BYTES + blocks.maxCompressedLength(FRAME_BYTES) - FRAME_BYTES;
        return Math.addExact(length, (length / FRAME_BYTES + 1) * overhead);
    }

    @Override
    public int compress(byte[] source, int offset, int length, byte[] target, int targetOffset, int level)
            throws IOException {
        int at = targetOffset;
        for (int done = 0; done < length; done += FRAME_BYTES) {
            int plain = Math.min(FRAME_BYTES, length - done);
            int packed = blocks.compress(source, offset + done, plain, target, at + HEADER_BYTES, level);
            ByteBuffer.wrap(target, at, HEADER_BYTES).putInt(plain).putInt(packed);
            at += HEADER_BYTES + packed;
        }
        return at - targetOffset;
    }
}
