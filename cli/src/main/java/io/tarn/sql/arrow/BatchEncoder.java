package io.tarn.sql.arrow;

import io.tarn.data.Batch;
import io.tarn.error.TarnException;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** Gathers batches into larger Arrow record batches, since each of those costs calls across JNI. */
final class BatchEncoder implements AutoCloseable {
    private final RowType type;
    private final List<ColumnEncoder> columns = new ArrayList<>();
    private int rowCount;

    BatchEncoder(RowType type, BufferAllocator allocator) {
        this.type = type;
        Scratch scratch = new Scratch();
        for (DataType column : type.children()) {
            columns.add(new ColumnEncoder(column, allocator, scratch));
        }
    }

    void append(Batch batch) {
        for (int i = 0; i < columns.size(); i++) {
            try {
                columns.get(i).append(batch.column(i), batch.rowCount());
            } catch (TarnException e) {
                throw e.at("Column " + type.field(i).name());
            }
        }
        rowCount += batch.rowCount();
    }

    int rowCount() {
        return rowCount;
    }

    long sizeBytes() {
        long bytes = 0;
        for (ColumnEncoder column : columns) {
            bytes += column.sizeBytes();
        }
        return bytes;
    }

    /** The rows so far, as {@link ArrowTypes#schema} describes them. The caller closes the result. */
    ArrowRecordBatch finish() {
        List<ArrowFieldNode> nodes = new ArrayList<>();
        List<ArrowBuf> buffers = new ArrayList<>();
        columns.forEach(column -> column.finish(nodes, buffers));
        nodes.add(new ArrowFieldNode(rowCount, rowCount));
        ArrowRecordBatch batch = new ArrowRecordBatch(rowCount, nodes, buffers);
        buffers.forEach(ArrowBuf::close);
        rowCount = 0;
        return batch;
    }

    @Override
    public void close() {
        columns.forEach(ColumnEncoder::close);
    }
}
