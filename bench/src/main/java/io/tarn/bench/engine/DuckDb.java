package io.tarn.bench.engine;

import io.tarn.bench.data.Range;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** DuckDB on plain Parquet files: a second reference for scans, and the neutral writer of the commands' input. */
public final class DuckDb implements AutoCloseable {
    private final Connection connection;

    public DuckDb() {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("enable_external_file_cache", "false");
        this.connection = Unchecked.call(() -> DriverManager.getConnection("jdbc:duckdb:", settings));
    }

    /** Sums every value that the query reads, in DuckDB's own arithmetic, and returns the number of rows. */
    public long scan(List<Path> files, RowType type, Query query) {
        String sums = query.columns().stream()
                .map(name -> "sum(" + number(type.typeAt(type.indexOf(name)), name, 0) + ")")
                .collect(Collectors.joining(", "));
        String select = "SELECT count(*), " + sums + " FROM " + source(files) + where(type, query.filter());
        return Unchecked.call(() -> {
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET threads = " + query.threads());
                try (ResultSet result = statement.executeQuery(select)) {
                    result.next();
                    return result.getLong(1);
                }
            }
        });
    }

    /** Rewrites files as one, with DuckDB's default encodings and codec. */
    public void copy(List<Path> files, Path target) {
        Unchecked.run(() -> {
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET threads = " + Threads.CORES);
                statement.execute("COPY (FROM " + source(files) + ") TO " + quote(target) + " (FORMAT parquet)");
            }
        });
    }

    @Override
    public void close() {
        Unchecked.run(connection::close);
    }

    /** An expression for a number that depends on all of a value. */
    private static String number(DataType type, String value, int depth) {
        String element = "e" + depth;
        return switch (type.kind()) {
            case BOOLEAN -> value + "::INT";
            case DATE -> "(" + value + " - DATE '1970-01-01')";
            case TIMESTAMP -> "epoch_us(" + value + ")";
            case VARCHAR -> "strlen(" + value + ")";
            case ARRAY, MAP ->
                "list_sum(list_transform(%s, lambda %s: %s))"
                        .formatted(
                                type.kind() == TypeKind.MAP ? "map_entries(" + value + ")" : value,
                                element,
                                number(type.children().get(0), element, depth + 1));
            case ROW ->
                ((RowType) type)
                        .fields().stream()
                                .map(field ->
                                        number(field.type(), value + "['" + field.name() + "']", depth) + "::DOUBLE")
                                .collect(Collectors.joining(" + ", "(", ")"));
            default -> value;
        };
    }

    private static String where(RowType type, @Nullable Range range) {
        if (range == null) {
            return "";
        }
        Object low = range.lowValue(type);
        Object high = range.highValue(type);
        return " WHERE " + range.column() + (low.equals(high) ? " = " : " BETWEEN " + quote(low) + " AND ")
                + quote(high);
    }

    private static String source(List<Path> files) {
        return files.stream().map(DuckDb::quote).collect(Collectors.joining(", ", "read_parquet([", "])"));
    }

    private static String quote(Object value) {
        return "'" + value.toString().replace("'", "''") + "'";
    }
}
