package io.tarn.flink.sink;

import io.tarn.cluster.TableHandle;
import io.tarn.data.Batch;
import io.tarn.data.RowVector;
import io.tarn.flink.job.Edit;
import io.tarn.flink.job.Serialized;
import io.tarn.flink.types.RowCollector;
import io.tarn.operation.ChangeByValue;
import io.tarn.table.RowChange;
import io.tarn.table.RowChangeWriter;
import io.tarn.types.RowType;
import java.util.List;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of an UPDATE or DELETE. They have the assigned columns, and then the {@link Edit}'s own, or its fields, or
 * only enough for a {@link ChangeByValue}.
 */
@SuppressWarnings("NullAway.Init")
final class EditOperator extends TableOperator<RowData, Tuple2<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final Edit edit;
    private final List<String> assigned;
    private final RowType input;
    private transient RowChangeWriter writer;
    private transient RowCollector rows;
    private transient @Nullable ChangeByValue byValue;

    EditOperator(TableHandle handle, Edit edit, List<String> assigned, RowType input) {
        super(handle);
        this.input = input;
        this.edit = edit;
        this.assigned = assigned;
    }

    /** If so, one task must get all rows. */
    boolean findsRowsAgain() {
        return !edit.isServedBy(input.names(), assigned);
    }

    @Override
    public void open() {
        RowChange change = edit.resume(table());
        writer = closing(change.newWriter());
        byValue = findsRowsAgain() ? closing(new ChangeByValue(table(), change, assigned)) : null;
        rows = new RowCollector(input, Batch.DEFAULT_ROWS);
    }

    @Override
    public void processElement(StreamRecord<RowData> row) {
        if (rows.add(row.getValue())) {
            rows.flush(this::write);
        }
    }

    private void write(Batch batch) {
        if (byValue != null) {
            byValue.add(batch);
            return;
        }
        Batch before = input.find(edit.key()) < 0
                ? batch.select(input.indexesOf(edit.carried().names()))
                : new Batch(edit.carried(), batch.rowCount(), ((RowVector) batch.column(assigned.size())).fields());
        if (edit.operation() == RowChange.Operation.DELETE) {
            writer.delete(before);
        } else {
            writer.update(before, batch.select(batch.type().indexesOf(assigned)));
        }
    }

    @Override
    public void endInput() {
        rows.flush(this::write);
        if (byValue != null) {
            byValue.writeTo(writer);
        }
        emit(Tuple2.of(0, Serialized.bytesOf(writer.prepareCommit())));
    }
}
