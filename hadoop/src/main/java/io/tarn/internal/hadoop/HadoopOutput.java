package io.tarn.internal.hadoop;

import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** A new file. Hadoop can sync only an open one, so closing does that. */
final class HadoopOutput implements OutputFile {
    private final Location location;
    private final FSDataOutputStream stream;
    private long position;
    private boolean closed;

    HadoopOutput(FileSystem files, Location location) throws IOException {
        this.location = location;
        Path path = new Path(location.path());
        // A sync at the end reaches the last block only.
        stream = files instanceof DistributedFileSystem hdfs
                ? hdfs.createFile(path).recursive().overwrite(false).syncBlock().build()
                : files.create(path, false);
    }

    @Override
    public Location location() {
        return location;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void write(byte[] buffer, int offset, int length) {
        HadoopFailures.run("write", location, () -> stream.write(buffer, offset, length));
        position += length;
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        HadoopFailures.run("write", location, () -> {
            try (stream) {
                if (stream.hasCapability(StreamCapabilities.HSYNC)) {
                    stream.hsync();
                }
            }
        });
    }
}
