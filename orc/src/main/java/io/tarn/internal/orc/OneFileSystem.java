package io.tarn.internal.orc;

import static java.util.Objects.requireNonNull;

import io.tarn.storage.InputFile;
import io.tarn.storage.OutputFile;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Shows one open file of Tarn's to ORC's library. Closing a stream leaves the file open. */
final class OneFileSystem extends FilterFileSystem {
    /** The library wants a name, which nothing resolves. */
    static final Path PATH = new Path("orc");

    private static final int OUTPUT_BUFFER_BYTES = 128 << 10;

    private final @Nullable InputFile input;
    private final @Nullable OutputFile output;

    OneFileSystem(InputFile input) {
        this.input = input;
        this.output = null;
    }

    OneFileSystem(OutputFile output) {
        this.input = null;
        this.output = output;
    }

    @Override
    public FSDataInputStream open(Path path) {
        return new FSDataInputStream(new Input(requireNonNull(input)));
    }

    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission permission,
            boolean overwrite,
            int bufferBytes,
            short replication,
            long blockBytes,
            Progressable progress) {
        return new FSDataOutputStream(
                new BufferedOutputStream(new Output(requireNonNull(output)), OUTPUT_BUFFER_BYTES), null);
    }

    @Override
    public Configuration getConf() {
        return new Configuration(false);
    }

    @Override
    public short getDefaultReplication(Path path) {
        return 1;
    }

    private static final class Input extends FSInputStream {
        private final InputFile file;
        private long position;

        Input(InputFile file) {
            this.file = file;
        }

        @Override
        public void readFully(long from, byte[] buffer, int offset, int length) {
            file.read(from, buffer, offset, length);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) {
            readFully(position, buffer, offset, length);
            position += length;
            return length;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            readFully(position++, one, 0, 1);
            return one[0] & 0xFF;
        }

        @Override
        public void seek(long newPosition) {
            position = newPosition;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public boolean seekToNewSource(long newPosition) {
            return false;
        }
    }

    private static final class Output extends OutputStream {
        private final OutputFile file;

        Output(OutputFile file) {
            this.file = file;
        }

        @Override
        public void write(byte[] buffer, int offset, int length) {
            file.write(buffer, offset, length);
        }

        @Override
        public void write(int value) {
            file.write(new byte[] {(byte) value});
        }
    }
}
