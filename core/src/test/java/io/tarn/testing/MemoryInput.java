package io.tarn.testing;

import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.storage.InputFile;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.types.RowType;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** A file in memory that counts what is read from it. */
public class MemoryInput implements InputFile {
    public final AtomicLong bytesRead = new AtomicLong();
    public int largestRead;
    public boolean isClosed;

    private final String name;
    private final byte[] content;

    public MemoryInput(String name, byte[] content) {
        this.name = name;
        this.content = content;
    }

    /** The bytes of a file that holds these rows. */
    public static byte[] write(
            FileFormat format, RowType type, List<? extends List<?>> rows, Map<String, String> options) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        OutputFile output = new OutputFile() {
            @Override
            public Location location() {
                return new Location("/data/written");
            }

            @Override
            public long position() {
                return bytes.size();
            }

            @Override
            public void write(byte[] buffer, int offset, int length) {
                bytes.write(buffer, offset, length);
            }

            @Override
            public void close() {}
        };
        try (FileWriter writer = format.write(output, WriteRequest.of(type, options))) {
            writer.write(Rows.batch(type, rows));
            writer.finish();
        }
        return bytes.toByteArray();
    }

    @Override
    public Location location() {
        return new Location(name);
    }

    @Override
    public long sizeBytes() {
        return content.length;
    }

    @Override
    public void read(long position, byte[] buffer, int offset, int length) {
        System.arraycopy(content, (int) position, buffer, offset, length);
        bytesRead.addAndGet(length);
        largestRead = Math.max(largestRead, length);
    }

    @Override
    public void close() {
        isClosed = true;
    }
}
