package io.tarn.internal.parquet.read;

import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.testing.MemoryInput;
import io.tarn.testing.Rows;
import io.tarn.types.RowType;
import java.util.List;

/** A Parquet file in memory. */
final class MemoryFile extends MemoryInput {
    static final String NAME = "/data/sample.parquet";

    MemoryFile(byte[] content) {
        super(NAME, content);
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
}
