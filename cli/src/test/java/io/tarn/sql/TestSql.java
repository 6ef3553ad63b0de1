package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.sql.engine.Columns;
import io.tarn.sql.engine.Pushdown;
import io.tarn.sql.parse.Source;
import io.tarn.table.Table;
import io.tarn.testing.Rows;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** Runs SQL on a warehouse and keeps the last result. */
final class TestSql implements SqlOutput {
    final Catalog catalog;
    final SqlSession session;
    final AtomicLong rowsRead = new AtomicLong();
    Columns columns;
    String message;
    private List<List<Object>> rows;

    TestSql(Path warehouse) {
        this(warehouse, Pushdown.ON);
    }

    TestSql(Path warehouse, Pushdown pushdown) {
        this(Map.of("warehouse", warehouse.toString()), pushdown);
    }

    TestSql(Map<String, String> options, Pushdown pushdown) {
        catalog = Tarn.catalog(options);
        session = new SqlSession(catalog, pushdown);
    }

    List<List<Object>> run(String sql) {
        rows = List.of();
        rowsRead.set(0);
        session.execute(Source.of(sql), this);
        return rows;
    }

    /** The result's rows in short: "1, a; 2, null". */
    String text(String sql) {
        return run(sql).stream()
                .map(row -> row.stream()
                        .map(Rows::comparableValue)
                        .map(String::valueOf)
                        .collect(Collectors.joining(", ")))
                .collect(Collectors.joining("; "));
    }

    /** The one-line message of a statement that must fail. */
    String error(String sql) {
        TarnException failure = catchThrowableOfType(TarnException.class, () -> run(sql));
        assertThat(failure).as("The failure of " + sql).isNotNull();
        assertThat(failure.getMessage()).hasLineCount(1);
        return failure.getMessage();
    }

    Table create(String name, RowType type, List<? extends List<?>> values) {
        Table table = catalog.createTable(TableName.parse(name), TableDefinition.of(type));
        table.write(Rows.batch(table.schema().columns(), values));
        return table;
    }

    @Override
    public void statementStarts() {}

    @Override
    public void rows(Columns resultColumns, BatchReader reader) {
        columns = resultColumns;
        rows = reader.toRows();
    }

    @Override
    public void document(String title, String text) {
        rows = List.of(List.of(text));
    }

    @Override
    public void message(String text) {
        message = text;
    }

    @Override
    public void read(long count) {
        rowsRead.addAndGet(count);
    }
}
