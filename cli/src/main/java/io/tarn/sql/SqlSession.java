package io.tarn.sql;

import io.tarn.catalog.Catalog;
import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import io.tarn.sql.arrow.ScanStream;
import io.tarn.sql.engine.Cancellation;
import io.tarn.sql.engine.Pushdown;
import io.tarn.sql.engine.Query;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Script;
import io.tarn.sql.parse.Source;
import io.tarn.sql.parse.Statement;
import io.tarn.sql.parse.StatementParser;
import io.tarn.table.Scan;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Runs SQL on a catalog, and remembers the current database. For one thread at a time, except for {@link #cancel}. */
public final class SqlSession implements AutoCloseable {
    private final Catalog catalog;
    private final Pushdown pushdown;
    private final Names names;
    private final ReadOptions options = new ReadOptions();
    private final List<BatchReader> readers = new ArrayList<>();
    private volatile Cancellation cancellation = new Cancellation();

    SqlSession(Catalog catalog, Pushdown pushdown) {
        this.catalog = catalog;
        this.pushdown = pushdown;
        this.names = new Names(catalog);
    }

    /** The catalog stays the caller's to close. DuckDB is not loaded before a statement needs it. */
    public static SqlSession open(Catalog catalog) {
        return new SqlSession(catalog, Pushdown.ON);
    }

    /**
     * Runs statements in order, each by itself, up to the first that fails. The error gives its line and column.
     *
     * <p>The calling thread needs a stack of 16 MB. DuckDB recurses on it, and a deep expression would end the process.
     */
    public void execute(Source source, SqlOutput output) {
        cancellation = new Cancellation();
        Script script = new Script(source);
        for (Fragment text = script.next(); text != null; text = script.next()) {
            try {
                cancellation.check();
                output.statementStarts();
                run(
                        StatementParser.parse(text),
                        new Execution(catalog, names, options, pushdown, cancellation, output),
                        output);
            } catch (TarnException e) {
                throw source.locate(text.start(), e);
            }
        }
    }

    /**
     * Reads the rows of a scan for which an expression is true, in the scan's own types.
     *
     * @param scan offers every column that the expression may name
     * @param columns the exact names of the columns to return
     */
    public BatchReader where(Scan scan, List<String> columns, String sqlExpression) {
        return read(sqlExpression, (execution, condition) -> FilteredScan.open(execution, scan, columns, condition));
    }

    /**
     * Reads a view.
     *
     * @param type the columns to return, and the types to convert them to
     * @param sqlExpression which rows to return
     */
    public BatchReader view(TableName name, RowType type, String sqlExpression) {
        return read(sqlExpression, (execution, condition) -> FilteredScan.openView(execution, name, type, condition));
    }

    private BatchReader read(String sqlExpression, BiFunction<Execution, Source, BatchReader> open) {
        cancellation = new Cancellation();
        Execution execution = new Execution(catalog, names, options, pushdown, cancellation, ScanStream.Listener.NONE);
        BatchReader reader = open.apply(execution, new Source(sqlExpression, "The condition"));
        readers.add(reader);
        return reader;
    }

    /** Makes the running statement fail soon, unless it is committing already. For any thread. */
    public void cancel() {
        cancellation.request();
    }

    public String currentDatabase() {
        return names.currentDatabase();
    }

    /** Closes the readers that {@link #where} and {@link #view} returned. */
    @Override
    public void close() {
        readers.forEach(BatchReader::close);
        readers.clear();
    }

    private void run(Statement statement, Execution execution, SqlOutput output) {
        if (statement instanceof Statement.Query select) {
            try (Query query = execution.plan(select.text())) {
                output.rows(execution.start(query), query);
            }
        } else if (statement instanceof Statement.Insert insert) {
            output.message(new Insertion(execution, insert).run());
        } else if (statement instanceof Statement.Change change) {
            output.message(new Edits(execution, change.edit()).run());
        } else if (statement instanceof Statement.CreateTable create) {
            output.message(new Definitions(execution).createTable(create));
        } else if (statement instanceof Statement.AlterTable alter) {
            output.message(new Alterations(execution).alter(alter));
        } else if (statement instanceof Statement.RenameTable rename) {
            output.message(new Alterations(execution).rename(rename));
        } else if (statement instanceof Statement.AddPartition add) {
            output.message(new PartitionStatements(execution).add(add));
        } else if (statement instanceof Statement.DropPartitions drop) {
            output.message(new PartitionStatements(execution).drop(drop));
        } else if (statement instanceof Statement.ShowPartitions show) {
            new PartitionStatements(execution).show(show, output);
        } else if (statement instanceof Statement.DropTable drop) {
            output.message(new Definitions(execution).dropTable(drop));
        } else if (statement instanceof Statement.CreateDatabase create) {
            output.message(new Definitions(execution).createDatabase(create));
        } else if (statement instanceof Statement.DropDatabase drop) {
            output.message(new Definitions(execution).dropDatabase(drop));
        } else if (statement instanceof Statement.AlterDatabase alter) {
            output.message(new Definitions(execution).alterDatabase(alter));
        } else if (statement instanceof Statement.OnView view) {
            new ViewStatements(execution, output).run(view.statement());
        } else if (statement instanceof Statement.Call call) {
            new Calls(execution, output).call(call);
        } else if (statement instanceof Statement.ShowProcedures) {
            new Calls(execution, output).show();
        } else if (statement instanceof Statement.SetOption set) {
            options.apply(set);
        } else if (statement instanceof Statement.Use use) {
            execution.names().use(execution.names().database(use.database()));
        } else {
            new Reports(execution, output).show(statement);
        }
    }
}
