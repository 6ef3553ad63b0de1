package io.tarn.sql;

import io.tarn.sql.parse.Quotes;
import io.tarn.testing.Rows;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Plain DuckDB with its own copy of the data, which gets there as literals and never through Arrow. */
final class Oracle implements AutoCloseable {
    private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");

    Oracle() throws SQLException {
        execute("SET autoinstall_known_extensions = false; SET TimeZone = 'UTC'");
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** A query whose rows are those of another, each as one text. */
    static String asText(String query) {
        return "SELECT CAST(q AS VARCHAR) FROM (" + query + ") q";
    }

    List<List<Object>> rows(String query) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                rows.add(Rows.row(result.getString(1)));
            }
        }
        return rows;
    }

    void create(String name, RowType type, List<List<Object>> rows) throws SQLException {
        StringJoiner values = new StringJoiner(", ");
        for (List<Object> row : rows) {
            values.add(IntStream.range(0, type.size())
                    .mapToObj(i -> literal((ScalarType) type.typeAt(i), row.get(i)))
                    .collect(Collectors.joining(", ", "(", ")")));
        }
        execute("CREATE TABLE " + name + " AS FROM (VALUES " + values + ") v(" + String.join(", ", type.names()) + ")");
    }

    static String literal(ScalarType type, Object value) {
        if (value instanceof byte[] bytes) {
            return "from_hex('" + HexFormat.of().formatHex(bytes) + "')";
        }
        String sqlType = switch (type.kind()) {
            case CHAR, VARCHAR -> "VARCHAR";
            case BINARY, VARBINARY -> "BLOB";
            case TIME -> "TIME";
            case TIMESTAMP -> type.precision() > 6 ? "TIMESTAMP_NS" : "TIMESTAMP";
            case TIMESTAMP_LTZ -> type.precision() > 6 ? "TIMESTAMPTZ_NS" : "TIMESTAMPTZ";
            default -> type.withNullable(true).toString();
        };
        String text = value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
        return (value == null ? "NULL" : Quotes.text(text)) + "::" + sqlType;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
