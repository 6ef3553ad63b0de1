package io.tarn.internal.codec;

final class Uncompressed implements Compressor {
    static final Compressor INSTANCE = new Uncompressed();

    @Override
    public int decompress(byte[] source, int offset, int length, byte[] target, int targetOffset, int room) {
        System.arraycopy(source, offset, target, targetOffset, Math.min(length, room));
        return length;
    }

    @Override
    public int maxCompressedLength(int length) {
        return length;
    }

    @Override
    public int compress(byte[] source, int offset, int length, byte[] target, int targetOffset, int level) {
        System.arraycopy(source, offset, target, targetOffset, length);
        return length;
    }
}
