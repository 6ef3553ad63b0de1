package io.tarn.flink.sink;

import io.tarn.cluster.StreamCommitter;
import io.tarn.cluster.TableHandle;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.flink.job.Edit;
import io.tarn.flink.job.Serialized;
import io.tarn.table.CommitMessage;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Commits an UPDATE or DELETE. If its rows were changed meanwhile the job fails, since a restart would read the same snapshot. */
@SuppressWarnings("NullAway.Init")
final class EditCommitOperator extends TableOperator<Tuple2<Integer, byte[]>, Void> {
    private static final long serialVersionUID = 1;

    private final Edit edit;
    private transient List<CommitMessage> messages;

    EditCommitOperator(TableHandle handle, Edit edit) {
        super(handle);
        this.edit = edit;
    }

    @Override
    public void open() {
        messages = new ArrayList<>();
    }

    @Override
    public void processElement(StreamRecord<Tuple2<Integer, byte[]>> parcel) {
        messages.add(Serialized.read(parcel.getValue().f1, CommitMessage.class));
    }

    @Override
    public void endInput() {
        try {
            new StreamCommitter(table(), commitUser()).commitChange(edit.operation(), edit.snapshotId(), messages);
        } catch (TarnException e) {
            throw e.code() == ErrorCode.COMMIT_CONFLICT ? new SuppressRestartsException(e) : e;
        }
    }
}
