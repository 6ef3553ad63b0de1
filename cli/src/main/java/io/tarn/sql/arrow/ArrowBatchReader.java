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
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** Reads an Arrow stream as batches of a known type. A failure of the stream is an {@link UncheckedIOException}. */
public final class ArrowBatchReader implements BatchReader {
    private final ArrowReader stream;
    private final RowType type;

    public ArrowBatchReader(ArrowReader stream, RowType type) {
        this.stream = stream;
        this.type = type;
    }

    @Override
    public @Nullable Batch next() {
        try {
            while (stream.loadNextBatch()) {
                VectorSchemaRoot root = stream.getVectorSchemaRoot();
                if (root.getRowCount() > 0) {
                    return decode(root);
                }
            }
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
