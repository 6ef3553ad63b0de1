package io.tarn.internal.codec;

import net.jpountz.lz4.LZ4Factory;

final class Lz4Blocks implements Compressor {
    static final Compressor INSTANCE = new Lz4Blocks();

    private final LZ4Factory library = LZ4Factory.fastestInstance();

    @Override
    public int decompress(byte[] source, int offset, int length, byte[] target, int targetOffset, int room) {
        return library.safeDecompressor().decompress(source, offset, length, target, targetOffset, room);
    }

    @Override
    public int maxCompressedLength(int length) {
        return library.fastCompressor().maxCompressedLength(length);
    }

    @Override
    public int compress(byte[] source, int offset, int length, byte[] target, int targetOffset, int level) {
        return library.fastCompressor().compress(source, offset, length, target, targetOffset);
    }
}
