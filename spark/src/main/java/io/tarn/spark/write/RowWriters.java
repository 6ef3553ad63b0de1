package io.tarn.spark.write;

import io.tarn.cluster.Lease;
import io.tarn.cluster.Shuffle;
import io.tarn.cluster.TableHandle;
import io.tarn.spark.types.InputColumns;
import io.tarn.spark.types.RowCollector;
import io.tarn.table.TableWriter;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.connector.write.streaming.StreamingDataWriterFactory;

/** Opens the writer of each task, on its executor. */
record RowWriters(TableHandle table, InputColumns columns, int writerCount)
        implements DataWriterFactory, StreamingDataWriterFactory {
    @Override
    public DataWriter<InternalRow> createWriter(int partition, long task, long epoch) {
        return createWriter(partition, task);
    }

    @Override
    public DataWriter<InternalRow> createWriter(int partition, long task) {
        return new RowWriter(
                table.open()
                        .map(opened -> Shuffle.forWriter(opened, partition, Math.max(1, writerCount))
                                .newWriter()),
                columns.newCollector());
    }

    private record RowWriter(Lease<TableWriter> writer, RowCollector rows) implements DataWriter<InternalRow> {
        @Override
        public void write(InternalRow row) {
            rows.add(row);
            if (rows.isFull()) {
                rows.flush(writer.get()::write);
            }
        }

        @Override
        public WriterCommitMessage commit() {
            rows.flush(writer.get()::write);
            return new TaskResult(writer.get().prepareCommit());
        }

        /** Closing, which follows, deletes the files. */
        @Override
        public void abort() {}

        @Override
        public void close() {
            try (writer) {
                writer.get().close();
            }
        }
    }
}
