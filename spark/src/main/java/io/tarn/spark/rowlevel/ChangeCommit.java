package io.tarn.spark.rowlevel;

import io.tarn.spark.write.BucketedWrite;
import io.tarn.spark.write.TaskResult;
import io.tarn.spark.write.WriterLayout;
import io.tarn.table.RowChange;
import java.util.function.IntFunction;
import org.apache.spark.sql.connector.write.DeltaBatchWrite;
import org.apache.spark.sql.connector.write.DeltaWrite;
import org.apache.spark.sql.connector.write.DeltaWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.WriterCommitMessage;

/** The write of a change, on the driver. */
final class ChangeCommit extends BucketedWrite implements DeltaWrite, DeltaBatchWrite {
    private final RowChange change;
    private final IntFunction<DeltaWriterFactory> writers;
    private boolean wasTried;

    /** {@code writers} takes their number. */
    ChangeCommit(WriterLayout layout, RowChange change, IntFunction<DeltaWriterFactory> writers) {
        super(layout);
        this.change = change;
        this.writers = writers;
    }

    @Override
    public DeltaBatchWrite toBatch() {
        change.holdFiles();
        return this;
    }

    @Override
    public DeltaWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
        return writers.apply(Math.max(1, info.numPartitions()));
    }

    @Override
    public boolean useCommitCoordinator() {
        return false;
    }

    @Override
    public void commit(WriterCommitMessage[] results) {
        wasTried = true;
        try (change) {
            TaskResult.messages(results).forEach(change::add);
            change.commit();
        }
    }

    @Override
    public void abort(WriterCommitMessage[] results) {
        if (!wasTried) {
            TaskResult.messages(results).forEach(change::add);
            change.close();
        }
    }

    @Override
    public String toString() {
        return "TarnChange";
    }
}
