package io.tarn.flink.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.cluster.TableHandle;
import io.tarn.table.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** An operator that works on a table. It closes the table, and what it has opened on it, last first. */
abstract class TableOperator<I, O> extends AbstractStreamOperator<O>
        implements OneInputStreamOperator<I, O>, BoundedOneInput {
    private static final long serialVersionUID = 1;

    private final String planId = UUID.randomUUID().toString();
    private final TableHandle handle;
    private transient @Nullable Table table;
    private transient @Nullable Deque<AutoCloseable> opened;

    TableOperator(TableHandle handle) {
        this.handle = handle;
    }

    final Table table() {
        if (table == null) {
            table = closing(handle.open()).get();
        }
        return table;
    }

    final <T extends AutoCloseable> T closing(T resource) {
        if (opened == null) {
            opened = new ArrayDeque<>();
        }
        opened.push(resource);
        return resource;
    }

    /**
     * The same across a job's restarts, where checkpoint ids only grow. A job that starts from an old savepoint uses those
     * ids again, so it commits under another name.
     */
    final String commitUser() {
        return UUID.nameUUIDFromBytes((planId + getRuntimeContext().getJobInfo().getJobId()).getBytes(UTF_8))
                .toString();
    }

    final void emit(O value) {
        output.collect(new StreamRecord<>(value));
    }

    @Override
    public final void close() throws Exception {
        IOUtils.closeAll(opened);
        super.close();
    }
}
