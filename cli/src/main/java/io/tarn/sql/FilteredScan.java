package io.tarn.sql;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.cast.BatchCast;
import io.tarn.schema.TableName;
import io.tarn.sql.engine.Columns;
import io.tarn.sql.engine.Query;
import io.tarn.sql.engine.Relation;
import io.tarn.sql.parse.Name;
import io.tarn.sql.parse.Quotes;
import io.tarn.sql.parse.Script;
import io.tarn.sql.parse.Source;
import io.tarn.table.Scan;
import io.tarn.types.RowType;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a scan that satisfy a SQL expression, converted back from the engine's types to the scan's. */
final class FilteredScan implements BatchReader {
    private static final String ROWS = "$rows";

    private final Query query;
    private final BatchCast cast;
    private final int[] positions;

    private FilteredScan(Query query, Columns columns, RowType type) {
        this.query = query;
        this.positions = IntStream.range(0, type.size()).toArray();
        this.cast = BatchCast.byPosition(columns.type().select(positions), type);
    }

    static BatchReader open(Execution execution, Scan scan, List<String> columns, Source condition) {
        Relation rows = new Relation(TableName.parse(ROWS), scan, OptionalLong.empty());
        return open(
                execution,
                Quotes.name(ROWS),
                scan.outputType().select(columns),
                condition,
                name -> name.toString().equals(ROWS) ? rows : execution.relation(name));
    }

    static BatchReader openView(Execution execution, TableName view, RowType type, Source condition) {
        return open(
                execution,
                Quotes.name(view.database()) + "." + Quotes.name(view.table()),
                type,
                condition,
                execution::relation);
    }

    private static BatchReader open(
            Execution execution, String from, RowType type, Source condition, Function<Name, Relation> relations) {
        String values =
                type.size() == 0 ? "1" : type.names().stream().map(Quotes::name).collect(Collectors.joining(", "));
        Query query = execution.plan(
                Script.expression(condition).enclosed("SELECT " + values + " FROM " + from + " WHERE (", ")"),
                relations);
        try {
            return new FilteredScan(query, execution.start(query), type);
        } catch (RuntimeException | Error e) {
            query.close();
            throw e;
        }
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = query.next();
        return batch == null ? null : cast.apply(batch.select(positions), row -> "A matching row");
    }

    @Override
    public void close() {
        query.close();
    }
}
