package io.tarn.internal.parquet.read;

import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.storage.InputFile;
import io.tarn.storage.Location;
import io.tarn.testing.Rows;
import io.tarn.types.RowType;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A file in memory that counts what is read from it. */
final class MemoryFile implements InputFile {
    static final String NAME = "/data/sample.parquet";

    private final byte[] content;
    final AtomicLong bytesRead = new AtomicLong();
    int largestRead;
    boolean isClosed;

    MemoryFile(byte[] content) {
        this.content = content;
    }

    static RowType typeOf(byte[] content) {
        try (ParquetFile file = ParquetFile.open(new MemoryFile(content))) {
            return file.type();
        }
    }

    static List<List<Object>> rowsOf(byte[] content) {
        return rowsOf(content, typeOf(content));
    }

    static List<List<Object>> rowsOf(byte[] content, RowType type) {
        return new MemoryFile(content).rows(ReadRequest.of(type));
    }

    List<List<Object>> rows(ReadRequest request) {
        return Rows.readAll(ParquetFormat.INSTANCE.read(this, request));
    }

    @Override
    public Location location() {
        return new Location(NAME);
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
