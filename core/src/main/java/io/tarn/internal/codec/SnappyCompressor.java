package io.tarn.internal.codec;

import java.io.IOException;
import org.xerial.snappy.Snappy;

final class SnappyCompressor implements Compressor {
    static final Compressor INSTANCE = new SnappyCompressor();

    @Override
    public int decompress(byte[] source, int offset, int length, byte[] target, int targetOffset, int room)
            throws IOException {
        // The native code trusts the target to be large enough.
        int claimed = Snappy.uncompressedLength(source, offset, length);
        if (claimed < 0 || claimed > room) {
            return Integer.MAX_VALUE;
        }
        return Snappy.uncompress(source, offset, length, target, targetOffset);
    }

    @Override
    public int maxCompressedLength(int length) {
        return Snappy.maxCompressedLength(length);
    }

    @Override
    public int compress(byte[] source, int offset, int length, byte[] target, int targetOffset, int level)
            throws IOException {
        return Snappy.compress(source, offset, length, target, targetOffset);
    }
}
