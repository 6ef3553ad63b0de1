package io.tarn.internal.codec;

import java.io.IOException;
import java.io.InputStream;
import org.brotli.dec.BrotliInputStream;

final class BrotliDecompressor extends StreamDecompressor {
    static final Compressor INSTANCE = new BrotliDecompressor();

    @Override
    InputStream open(InputStream compressed) throws IOException {
        return new BrotliInputStream(compressed);
    }

    @Override
    public int maxCompressedLength(int length) {
        throw readOnly();
    }

    @Override
    public int compress(byte[] source, int offset, int length, byte[] target, int targetOffset, int level) {
        throw readOnly();
    }

    private static UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException("Brotli can only be read");
    }
}
