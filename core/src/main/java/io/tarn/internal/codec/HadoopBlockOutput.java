package io.tarn.internal.codec;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Writes the frames that {@link HadoopBlockInput} reads, with one block each. Writes should be large. */
final class HadoopBlockOutput extends OutputStream {
    /** Hadoop's reader takes blocks of up to 256 KB. */
    private static final int FRAME_BYTES = 128 * 1024;

    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final OutputStream packed;
    private final Codec codec;
    private final byte[] frame;

    HadoopBlockOutput(OutputStream packed, Codec codec) {
        this.packed = packed;
        this.codec = codec;
        this.frame = new byte[HEADER_BYTES + codec.maxCompressedLength(FRAME_BYTES)];
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
        for (int done = 0; done < length; done += FRAME_BYTES) {
            int plain = Math.min(FRAME_BYTES, length - done);
            int size = codec.compress(source, offset + done, plain, frame, HEADER_BYTES, 0);
            ByteBuffer.wrap(frame).putInt(plain).putInt(size);
            packed.write(frame, 0, HEADER_BYTES + size);
        }
    }

    @Override
    public void close() throws IOException {
        packed.close();
    }
}
