package io.tarn.internal.codec;

import java.io.IOException;

/** One library's block functions. Thread-safe. */
interface Compressor {
    /** Returns the data's real length, or any number above {@code room} if it does not fit. */
    int decompress(byte[] source, int offset, int length, byte[] target, int targetOffset, int room) throws IOException;

    int maxCompressedLength(int length);

    int compress(byte[] source, int offset, int length, byte[] target, int targetOffset, int level) throws IOException;
}
