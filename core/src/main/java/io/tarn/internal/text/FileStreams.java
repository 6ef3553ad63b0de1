package io.tarn.internal.text;

import io.tarn.storage.InputFile;
import io.tarn.storage.OutputFile;
import java.io.InputStream;
import java.io.OutputStream;

/** Files as streams, for libraries that want those. Closing a stream leaves its file open. */
public final class FileStreams {
    private FileStreams() {}

    public static InputStream reading(InputFile file, long from, long to) {
        return new InputStream() {
            private long position = from;

            @Override
            public int read() {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] target, int offset, int length) {
                int count = Math.min(length, available());
                if (count == 0) {
                    return length == 0 ? 0 : -1;
                }
                file.read(position, target, offset, count);
                position += count;
                return count;
            }

            @Override
            public int available() {
                return (int) Math.min(Integer.MAX_VALUE, to - position);
            }
        };
    }

    public static OutputStream writing(OutputFile file) {
        return new OutputStream() {
            @Override
            public void write(int value) {
                file.write(new byte[] {(byte) value});
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                file.write(bytes, offset, length);
            }
        };
    }
}
