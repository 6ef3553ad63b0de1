package io.tarn.spark.rowlevel;

import io.tarn.cluster.Lease;
import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.spark.types.RowCollector;
import io.tarn.spark.write.TaskResult;
import io.tarn.table.RowChangeWriter;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DeltaWriter;
import org.apache.spark.sql.connector.write.RowLevelOperation.Command;
import org.apache.spark.sql.connector.write.WriterCommitMessage;

/** Collects one task's deltas into a batch of each kind. Their order does not matter, as a row changes at most once. */
final class ChangeWriter implements DeltaWriter<InternalRow> {
    private final Lease<RowChangeWriter> writer;
    private final OldRows deleted;
    private final OldRows updated;
    private final RowCollector newValues;
    private final RowCollector inserted;

    ChangeWriter(Lease<RowChangeWriter> writer, RowType table, ChangeColumns columns, Command command) {
        this.writer = writer;
        deleted = new OldRows(columns, ChangeColumns.DELETED, command);
        updated = new OldRows(columns, ChangeColumns.UPDATED, command);
        newValues = new RowCollector(table);
        inserted = new RowCollector(table);
    }

    @Override
    public void delete(InternalRow metadata, InternalRow id) {
        deleted.add(metadata, id);
        if (deleted.isFull()) {
            flush();
        }
    }

    @Override
    public void update(InternalRow metadata, InternalRow id, InternalRow row) {
        updated.add(metadata, id);
        newValues.add(row);
        if (updated.isFull() || newValues.isFull()) {
            flush();
        }
    }

    @Override
    public void insert(InternalRow row) {
        inserted.add(row);
        if (inserted.isFull()) {
            flush();
        }
    }

    private void flush() {
        deleted.flush(writer.get()::delete);
        newValues.flush(values -> updated.flush(old -> writer.get().update(old, values)));
        inserted.flush(writer.get()::insert);
    }

    @Override
    public WriterCommitMessage commit() {
        flush();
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

    /** Row ids, each with one bundle of old values. */
    private static final class OldRows {
        private final RowCollector ids;
        private final RowCollector values;
        private final int position;
        private final int width;

        OldRows(ChangeColumns columns, String bundle, Command command) {
            ids = new RowCollector(columns.needed().rowId());
            values = new RowCollector(columns.typeOf(bundle));
            position = columns.carriedBy(command).indexOf(bundle);
            width = columns.typeOf(bundle).size();
        }

        void add(InternalRow metadata, InternalRow id) {
            ids.add(id);
            if (position >= 0) {
                values.add(metadata.getStruct(position, width));
            }
        }

        boolean isFull() {
            return ids.isFull() || values.isFull();
        }

        void flush(Consumer<Batch> sink) {
            ids.flush(keys -> {
                Batch rest = values.batch();
                List<Vector> all = new ArrayList<>(keys.columns());
                all.addAll(rest.columns());
                sink.accept(new Batch(keys.type().including(rest.type().fields()), keys.rowCount(), all));
                values.clear();
            });
        }
    }
}
