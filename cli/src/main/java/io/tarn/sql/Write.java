package io.tarn.sql;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.words.Amounts;
import io.tarn.table.Commit;
import io.tarn.table.Table;
import io.tarn.table.TableWriter;

/** The rows of one statement on their way to one commit. Closing it without a commit leaves nothing behind. */
final class Write implements AutoCloseable {
    private final Execution execution;
    private final TableWriter writer;
    private long rowCount;

    Write(Execution execution, Table table) {
        this.execution = execution;
        this.writer = table.newWriter();
    }

    void addAll(BatchReader rows, BatchCast cast) {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            execution.checkNotCancelled();
            execution.wrote(batch.rowCount());
            writer.write(cast.apply(batch, row -> "Row " + (rowCount + row + 1)));
            rowCount += batch.rowCount();
        }
    }

    /** Returns the number of rows in words. */
    String commit(Commit commit) {
        commit.add(writer.prepareCommit());
        try {
            execution.checkNotCancelled();
            commit.commit();
        } finally {
            commit.abort();
        }
        return Amounts.count(rowCount, "row");
    }

    long rowCount() {
        return rowCount;
    }

    @Override
    public void close() {
        writer.close();
    }
}
