package io.tarn.internal.codec;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

final class GzipCompressor extends StreamDecompressor {
    static final Compressor INSTANCE = new GzipCompressor();
    private static final int BUFFER_BYTES = 8192;

    @Override
    InputStream open(InputStream compressed) throws IOException {
        return new GZIPInputStream(compressed, BUFFER_BYTES);
    }

    /** Deflate adds five bytes to each stored block of 16 KB, and gzip a header and a trailer. */
    @Override
    public int maxCompressedLength(int length) {
        return Math.addExact(length, length / 1024 + 64);
    }

    @Override
    public int compress(byte[] source, int offset, int length, byte[] target, int targetOffset, int level)
            throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(compressed, BUFFER_BYTES)) {
            gzip.write(source, offset, length);
        }
        System.arraycopy(compressed.toByteArray(), 0, target, targetOffset, compressed.size());
        return compressed.size();
    }
}
