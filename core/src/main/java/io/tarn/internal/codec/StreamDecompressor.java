package io.tarn.internal.codec;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A codec whose library reads streams rather than blocks. */
abstract class StreamDecompressor implements Compressor {
    abstract InputStream open(InputStream compressed) throws IOException;

    @Override
    public final int decompress(byte[] source, int offset, int length, byte[] target, int targetOffset, int room)
            throws IOException {
        try (InputStream input = open(new ByteArrayInputStream(source, offset, length))) {
            int read = input.readNBytes(target, targetOffset, room);
            return input.read() < 0 ? read : Integer.MAX_VALUE;
        }
    }
}
