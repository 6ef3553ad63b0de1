package io.tarn.sql.engine;

import io.tarn.error.TarnException;
import io.tarn.sql.parse.Name;
import io.tarn.sql.parse.Quotes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One reference to a view in a query. It becomes a view in DuckDB, which no name of the query around it can reach into. */
public final class ViewScan {
    private final String schema;
    private final Name name;
    private final ViewText text;
    private final EngineSql sql;
    private final boolean hasStar;
    private RowType queryColumns = RowType.of(List.of());
    private String values = "*";

    ViewScan(int number, Name name, ViewText text, EngineSql sql, boolean hasStar) {
        this.schema = TableScan.PREFIX + "0" + number;
        this.name = name;
        this.text = text;
        this.sql = sql;
        this.hasStar = hasStar;
    }

    /** What the view's query gives today, under the query's own names. */
    public RowType queryColumns() {
        return queryColumns;
    }

    /** Whether those may change with the columns of a table, so that only their names can be relied on. */
    public boolean hasStar() {
        return hasStar;
    }

    String schema() {
        return schema;
    }

    String view() {
        return schema + "." + Quotes.name(name.last());
    }

    /** Finds the promised columns among the query's. All that the query names must exist in the engine. */
    void describe(Engine engine) {
        try {
            ResultSetMetaData description = engine.prepare(sql.text()).getMetaData();
            List<Field> fields = new ArrayList<>();
            for (int i = 1; i <= description.getColumnCount(); i++) {
                fields.add(Field.of(
                        EngineErrors.withoutInternalNames(description.getColumnLabel(i)),
                        ResultType.parse(description.getColumnTypeName(i)).stored()));
            }
            queryColumns = RowType.of(fields);
            if (!text.columns().isEmpty()) {
                values = promisedValues();
            }
            create(engine);
        } catch (SQLException e) {
            throw name.locate(text.query().source().locate(text.query().start(), EngineErrors.translate(e, sql)));
        }
    }

    void create(Engine engine) throws SQLException {
        engine.execute("CREATE SCHEMA IF NOT EXISTS " + schema + "; CREATE OR REPLACE VIEW " + view() + " AS SELECT "
                + values + " FROM (" + sql.text() + ")");
    }

    private String promisedValues() {
        List<String> promised = text.columns();
        Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int i = 0; i < queryColumns.size(); i++) {
            positions.putIfAbsent(queryColumns.field(i).name(), i);
        }
        boolean byName = hasStar && promised.stream().allMatch(positions::containsKey);
        // Another engine keeps a view's column list apart from its text.
        boolean byPosition = promised.size() == queryColumns.size()
                && (!hasStar
                        || (text.foreign()
                                && IntStream.range(0, promised.size())
                                        .allMatch(i -> positions.getOrDefault(promised.get(i), i) == i)));
        if (!byName && !byPosition) {
            throw name.locate(TarnException.invalidArgument(
                    "The view " + text.name() + " has the columns " + promised + ", but its query now gives "
                            + queryColumns.names() + ". Define it again with CREATE OR REPLACE VIEW."));
        }
        return IntStream.range(0, promised.size())
                .mapToObj(i -> "#" + (1 + (byName ? positions.getOrDefault(promised.get(i), i) : i)) + " AS "
                        + Quotes.name(promised.get(i)))
                .collect(Collectors.joining(", "));
    }
}
