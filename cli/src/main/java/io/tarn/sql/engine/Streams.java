package io.tarn.sql.engine;

import io.tarn.sql.arrow.ScanStream;
import io.tarn.table.Scan;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;

/** The Arrow streams behind one query's views. */
final class Streams implements AutoCloseable {
    private final BufferAllocator allocator;
    private final List<ScanStream> streams = new CopyOnWriteArrayList<>();
    private final List<ArrowArrayStream> handles = new ArrayList<>();

    Streams(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    /** Puts each scan's rows behind its view. */
    void bind(List<TableScan> tables, Engine engine, ScanStream.Listener listener) throws SQLException {
        for (TableScan table : tables) {
            bind(table, engine, listener, tables.size() > 1);
        }
    }

    private void bind(TableScan table, Engine engine, ScanStream.Listener listener, boolean mayJoin)
            throws SQLException {
        Scan scan = table.scan();
        ScanStream stream = new ScanStream(allocator, scan, table.streamType(), listener);
        streams.add(stream);
        ArrowArrayStream handle = ArrowArrayStream.allocateNew(allocator);
        handles.add(handle);
        Data.exportArrayStream(allocator, stream, handle);
        String source = "stream_" + table.schema() + "_" + streams.size();
        engine.connection().registerArrowStream(source, handle);
        if (table.isRescanned()) {
            engine.execute("CREATE TABLE " + source + "_copy AS FROM " + source);
            source += "_copy";
        } else if (mayJoin) {
            source = withSize(source, stream.estimatedRowCount());
        }
        engine.execute(table.viewSql(source));
    }

    /**
     * DuckDB takes any stream for one row, and would then hash the larger side of a join as readily as the smaller. This
     * adds a branch that it expects to have the given rows, and that has none.
     */
    private static String withSize(String source, long rowCount) {
        return "(FROM " + source + " UNION ALL BY NAME (SELECT NULL AS nothing FROM range(" + rowCount
                + ") LIMIT (SELECT 0)))";
    }

    /** Throws what made a scan fail, if anything did. */
    void rethrowFailure() {
        for (ScanStream stream : streams) {
            Throwable failure = stream.failure();
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure != null) {
                throw failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
            }
        }
    }

    /** For any thread. */
    void stop() {
        streams.forEach(ScanStream::stop);
    }

    /** To be called once DuckDB is closed. */
    @Override
    public void close() throws IOException {
        for (ScanStream stream : streams) {
            stream.awaitStop();
        }
        for (ArrowArrayStream handle : handles) {
            if (handle.snapshot().release != 0) {
                handle.release();
            }
            handle.close();
        }
        for (ScanStream stream : streams) {
            stream.close();
        }
    }
}
