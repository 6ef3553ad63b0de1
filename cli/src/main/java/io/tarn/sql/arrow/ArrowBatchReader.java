package io.tarn.sql.arrow;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.types.RowType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** Reads an Arrow stream as batches of a known type. A failure of the stream is an {@link UncheckedIOException}. */
public final class ArrowBatchReader implements BatchReader {
    /** DuckDB's batches have a fixed number of rows, however large. Beyond this size they reach the heap in parts. */
    private static final long MAX_BATCH_BYTES = 16 << 20;

    private final ArrowReader stream;
    private final RowType type;
    private int position;
    private int end;

    public ArrowBatchReader(ArrowReader stream, RowType type) {
        this.stream = stream;
        this.type = type;
    }

    @Override
    public @Nullable Batch next() {
        try {
            while (position == end) {
                if (!stream.loadNextBatch()) {
                    return null;
                }
                position = 0;
                end = stream.getVectorSchemaRoot().getRowCount();
            }
            Batch batch = decodePart(stream.getVectorSchemaRoot());
            position += batch.rowCount();
            return batch;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Batch decodePart(VectorSchemaRoot root) {
        long bytes = sizeBytes(root);
        if (bytes <= MAX_BATCH_BYTES) {
            return decode(root);
        }
        int average = (int) Math.max(1, end * (MAX_BATCH_BYTES / 2) / bytes);
        for (int rows = Math.min(average, end - position); ; rows /= 2) {
            try (VectorSchemaRoot part = root.slice(position, rows)) {
                if (rows == 1 || sizeBytes(part) <= MAX_BATCH_BYTES) {
                    return decode(part);
                }
            }
        }
    }

    private static long sizeBytes(VectorSchemaRoot root) {
        return root.getFieldVectors().stream()
                .mapToLong(FieldVector::getBufferSize)
                .sum();
    }

    private Batch decode(VectorSchemaRoot root) {
        List<Vector> columns = new ArrayList<>();
        for (int i = 0; i < type.size(); i++) {
            try {
                columns.add(ColumnDecoder.decode(type.typeAt(i), root.getVector(i), root.getRowCount(), null));
            } catch (TarnException e) {
                throw e.at("Column " + type.field(i).name());
            }
        }
        return new Batch(type, root.getRowCount(), columns);
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
