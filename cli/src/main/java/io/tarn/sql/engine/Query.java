package io.tarn.sql.engine;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.sql.arrow.ArrowBatchReader;
import io.tarn.sql.arrow.ArrowStart;
import io.tarn.sql.arrow.ScanStream;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Name;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** A planned query. {@link #start} runs it, once, and its rows then stream until it is closed. */
public final class Query implements BatchReader {
    /** These can make a plan scan a table twice, which a stream does not allow. */
    private static final List<String> RESCANNING_OPTIMIZERS =
            List.of("cte_inlining", "window_self_join", "top_n_window_elimination", "late_materialization");

    /** All that the driver says when a streaming query fails before its first rows. */
    private static final String LOST_ERROR = "Invalid result set";

    private static final String RESULT_TABLE = TableScan.PREFIX + "_result";

    private static final int RESULT_BATCH_ROWS = 8192;

    private final Engine engine;
    private final Cancellation cancellation;
    private final Planner.Plan plan;
    private final BufferAllocator allocator = new RootAllocator();
    private final Streams streams = new Streams(allocator);
    private final Runnable interruption = this::interrupt;
    private EngineSql running;
    private @Nullable BatchReader rows;
    private boolean materialized;
    private boolean closed;

    private Query(Engine engine, Planner.Plan plan, Cancellation cancellation) {
        this.engine = engine;
        this.plan = plan;
        this.cancellation = cancellation;
        this.running = plan.sql();
        cancellation.onRequest(interruption);
    }

    public static Query plan(
            Fragment text,
            Function<Name, Relation> relations,
            Function<Name, Optional<ViewText>> views,
            Pushdown pushdown,
            Cancellation cancellation) {
        ArrowStart.inBackground();
        try {
            Engine engine = new Engine();
            try {
                return new Query(
                        engine,
                        new Planner(engine, pushdown).plan(text, new References(engine, relations, views)),
                        cancellation);
            } catch (SQLException | RuntimeException | Error e) {
                engine.close();
                throw e;
            }
        } catch (SQLException e) {
            throw EngineErrors.translate(e, null);
        }
    }

    /** One for each reference to a table. */
    public List<TableScan> scans() {
        return plan.scans();
    }

    /** One for each reference to a view, after those within that view. */
    public List<ViewScan> views() {
        return plan.views();
    }

    public Columns start(ScanStream.Listener listener) {
        try {
            engine.disableOptimizers(RESCANNING_OPTIMIZERS);
            streams.bind(plan.scans(), engine, listener);
            plan.createViews(engine);
            return execute();
        } catch (SQLException e) {
            TarnException failure = explain(e);
            throw String.valueOf(e.getMessage()).endsWith(LOST_ERROR) ? findLostError() : failure;
        }
    }

    /** Runs the query again without streaming, and without keeping its rows. */
    private TarnException findLostError() {
        try {
            streams.stop();
            engine.streamResults(false);
            streams.bind(plan.scans(), engine, ScanStream.Listener.NONE);
            running = running.enclosed("EXPLAIN ANALYZE ", "");
            engine.execute(running.text());
            return TarnException.invalidData("The query failed, but did not when it was repeated. Run it again.");
        } catch (SQLException e) {
            return explain(e);
        }
    }

    /** The columns of a PIVOT are known only once it has run, and till then the driver reports a single one. */
    private PreparedStatement prepare() throws SQLException {
        PreparedStatement statement = engine.prepare(running.text());
        ResultSetMetaData description = statement.getMetaData();
        materialized = description.getColumnCount() == 1
                && description.getColumnLabel(1).equals("unknown");
        if (!materialized) {
            return statement;
        }
        engine.execute("CREATE TABLE " + RESULT_TABLE + " AS FROM (" + running.text() + ")");
        return engine.prepare("FROM " + RESULT_TABLE);
    }

    private Columns execute() throws SQLException {
        PreparedStatement statement = prepare();
        ResultSetMetaData description = statement.getMetaData();
        List<Field> delivered = new ArrayList<>();
        List<Field> stored = new ArrayList<>();
        Set<Integer> wideIntegers = new HashSet<>();
        StringJoiner values = new StringJoiner(", ");
        boolean needsCast = false;
        for (int i = 1; i <= description.getColumnCount(); i++) {
            String name = EngineErrors.withoutInternalNames(description.getColumnLabel(i));
            String typeName = description.getColumnTypeName(i);
            ResultType type = ResultType.parse(typeName);
            delivered.add(Field.of(name, type.delivered()));
            stored.add(Field.of(name, type.stored()));
            if (typeName.endsWith("INT") && type.delivered().kind() == TypeKind.DECIMAL) {
                wideIntegers.add(i - 1);
            }
            values.add(type.needsCast() ? "CAST(#" + i + " AS " + EngineTypes.spell(type.delivered()) + ")" : "#" + i);
            needsCast |= type.needsCast();
        }
        if (needsCast) {
            running = running.enclosed("SELECT " + values + " FROM (", ")");
            statement = engine.prepare(materialized ? "SELECT " + values + " FROM " + RESULT_TABLE : running.text());
        }
        engine.streamResults(true);
        cancellation.check();
        DuckDBResultSet result = (DuckDBResultSet) statement.executeQuery();
        RowType type = RowType.of(delivered);
        rows = new ArrowBatchReader((ArrowReader) result.arrowExportStream(allocator, RESULT_BATCH_ROWS), type);
        return new Columns(type, RowType.of(stored), wideIntegers);
    }

    @Override
    public @Nullable Batch next() {
        try {
            Batch batch = requireNonNull(rows, "The query has not started").next();
            cancellation.check();
            return batch;
        } catch (UncheckedIOException e) {
            throw explain(e);
        }
    }

    /** DuckDB knows only that a stream ended badly, so Tarn's own reasons come first. */
    private TarnException explain(Exception failure) {
        cancellation.check();
        streams.rethrowFailure();
        return EngineErrors.translate(failure, running);
    }

    private void interrupt() {
        streams.stop();
        engine.interrupt();
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        cancellation.forget(interruption);
        streams.stop();
        BatchReader result = rows;
        // In reverse: DuckDB must let go of Arrow's memory before that is freed.
        try (allocator;
                streams;
                engine) {
            if (result != null) {
                result.close();
            }
        } catch (SQLException | IOException e) {
            throw new IllegalStateException("Cannot release the query engine", e);
        }
    }
}
