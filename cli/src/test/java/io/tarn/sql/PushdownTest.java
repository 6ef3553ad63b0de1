package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.sql.engine.Pushdown;
import io.tarn.table.Table;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PushdownTest {
    private static final long SEED = Long.getLong("seed", 20_260_301);
    private static final int FILTERS_PER_QUERY = 30;
    private static final int QUERIES = Integer.getInteger("queries", 5);
    private static final List<String> OPERATORS =
            List.of("=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM");
    private static final List<String> AWKWARD_TEXTS = List.of(
            "",
            "a'b",
            "a\nb",
            "a\n\n b ",
            "x') OR (c3 = 1",
            "\\",
            "\\0",
            "a\\x41",
            "A",
            "NULL",
            "%",
            "\u007f",
            "\uFFFD",
            "ÿ");

    @TempDir
    Path warehouse;

    private final RandomData data = new RandomData(SEED);
    private final RowType type = RowType.of(Stream.concat(
                    IntStream.range(0, RandomData.SCALAR_TYPES.size())
                            .mapToObj(i -> Field.of("c" + i, RandomData.SCALAR_TYPES.get(i))),
                    Stream.of(Field.of("id", DataTypes.INT)))
            .toList());
    private final List<List<Object>> rows = data.rows(type, 150);

    @Test
    void randomFiltersGiveDuckDbsOwnRowsWithPushdownOnAndOff() throws SQLException {
        int text = RandomData.SCALAR_TYPES.indexOf(DataTypes.STRING);
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i).set(type.size() - 1, i);
            if (i % 3 == 0) {
                rows.get(i).set(text, data.oneOf(AWKWARD_TEXTS));
            }
        }
        TestSql on = new TestSql(warehouse);
        TestSql off = new TestSql(warehouse, Pushdown.OFF);
        Table table = on.create("t", type, rows.subList(0, 5));
        table.write(Rows.batch(table.schema().columns(), rows.subList(5, rows.size())));
        long pushed = 0;
        try (Oracle oracle = new Oracle()) {
            oracle.create("t", type, rows);
            assertThat(on.run(Oracle.asText("FROM t")))
                    .containsExactlyInAnyOrderElementsOf(oracle.rows(Oracle.asText("FROM t")));
            for (int i = 0; i < QUERIES; i++) {
                List<String> filters = Stream.generate(() -> filter(2))
                        .limit(FILTERS_PER_QUERY)
                        .toList();
                String query = IntStream.range(0, filters.size())
                        .mapToObj(n -> "SELECT '" + (100 + n)
                                + ": ' || coalesce(list(id ORDER BY id)::VARCHAR, '') AS ids FROM t WHERE "
                                + filters.get(n))
                        .collect(Collectors.joining(" UNION ALL ", "", " ORDER BY ids"));
                List<List<Object>> expected = oracle.rows(query);
                List<List<Object>> withPushdown = on.run(query);
                List<List<Object>> without = off.run(query);
                for (int n = 0; n < filters.size(); n++) {
                    assertThat(withPushdown.get(n))
                            .as("seed %d: %s", SEED, filters.get(n))
                            .isEqualTo(without.get(n))
                            .isEqualTo(expected.get(n));
                }
                pushed += on.run("EXPLAIN " + query).stream()
                        .filter(scan -> scan.get(3) != null)
                        .count();
            }
        }
        assertThat(pushed).isGreaterThan(QUERIES * FILTERS_PER_QUERY / 2);
    }

    @Test
    void aComparisonReachesTheScannerForEveryScalarType() {
        TestSql sql = new TestSql(warehouse);
        sql.create("t", type, rows);
        StringJoiner query = new StringJoiner(" UNION ALL ", "EXPLAIN ", "");
        for (ScalarType column : RandomData.SCALAR_TYPES) {
            Object value = column.kind().isFloatingPoint() ? -1.5 : data.value(column.notNull());
            query.add("SELECT id FROM t WHERE c" + RandomData.SCALAR_TYPES.indexOf(column) + " = "
                    + Oracle.literal(column, value));
        }
        List<List<Object>> scans = sql.run(query.toString());
        for (int i = 0; i < RandomData.SCALAR_TYPES.size(); i++) {
            assertThat(scans.get(i).get(2)).isEqualTo("c" + i + ", id");
            assertThat((String) scans.get(i).get(3)).contains("c" + i + " = ");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT a FROM t WHERE p = 'x'                              | a, p | p = 'x'                   | 1
            SELECT count(*) FROM t                                     | ~~   |                           | 2
            SELECT s FROM t WHERE s LIKE 'ab%'                         | s    | s >= 'ab' AND s < 'ac'    | 1
            SELECT a FROM t WHERE a = 1 OR s = 'z'                     | a, s | (a = 1 OR s = 'z')        | 2
            SELECT a FROM t WHERE s COLLATE nocase = 'AB' AND a > 1    | a, s | a > 1                     | 1
            SELECT a FROM t WHERE a::VARCHAR > '10'                    | a    |                           | 2
            SELECT a FROM (SELECT a, s FROM t LIMIT 1) WHERE a = 2     | a    |                           | 2
            SELECT a FROM t QUALIFY rank() OVER (ORDER BY s) = a       | a, s |                           | 2
            """)
    void explainShowsWhatReachesTheScanner(String query, String columns, String filter, long files) {
        TestSql sql = new TestSql(warehouse);
        sql.run("CREATE TABLE t (a INT, s STRING, p STRING) PARTITIONED BY (p);"
                + "INSERT INTO t VALUES (1, 'abc', 'x'), (2, 'z', 'y')");
        assertThat(sql.run("EXPLAIN " + query)).containsExactly(Rows.row("default.t", 1L, columns, filter, files));
    }

    private String filter(int depth) {
        return switch (data.random().nextInt(depth == 0 ? 1 : 6)) {
            case 3 -> "(" + filter(depth - 1) + " AND " + filter(depth - 1) + ")";
            case 4 -> "(" + filter(depth - 1) + " OR " + filter(depth - 1) + ")";
            case 5 -> "NOT (" + filter(depth - 1) + ")";
            default -> test();
        };
    }

    private String test() {
        int index = data.random().nextInt(5) == 0
                ? RandomData.SCALAR_TYPES.indexOf(DataTypes.STRING)
                : data.random().nextInt(RandomData.SCALAR_TYPES.size());
        String column = "c" + index;
        String not = data.oneOf(List.of(" ", " NOT "));
        String comparison = " " + data.oneOf(OPERATORS) + " ";
        return switch (data.random().nextInt(8)) {
            case 0 -> column + " IS" + not + "NULL";
            case 1 -> column + not + "IN (" + value(index) + ", " + value(index) + ", " + value(index) + ")";
            case 2 -> column + not + "BETWEEN " + value(index) + " AND " + value(index);
            case 3, 4 -> converting(index, comparison);
            default -> column + comparison + value(index);
        };
    }

    /** A test whose two sides differ in type or collation. */
    private String converting(int index, String comparison) {
        String column = "c" + index;
        TypeKind kind = type.typeAt(index).kind();
        if (kind.isText()) {
            return data.oneOf(List.of(
                    column + " COLLATE nocase" + comparison + value(index),
                    column + " LIKE (left(" + value(index) + ", 1) || '%')",
                    "starts_with(" + column + ", left(" + value(index) + ", 2))"));
        }
        if (kind.isInteger() || kind.isFloatingPoint() || kind == TypeKind.DECIMAL) {
            return column
                    + comparison
                    + data.oneOf(List.of("2.5", "0.1", "-3", "1e300", "3000000000", "'nan'::DOUBLE", "-0.0::DOUBLE"));
        }
        if (kind == TypeKind.DATE || kind.isTimestamp()) {
            return column
                    + comparison
                    + data.oneOf(List.of(
                            "DATE '1970-01-01'",
                            "'1970-01-01 02:00:03+02'",
                            "TIMESTAMP '1969-12-31 23:59:58.5'",
                            "'infinity'"));
        }
        return column + "::VARCHAR" + comparison + "'1'";
    }

    private String value(int index) {
        return Oracle.literal((ScalarType) type.typeAt(index), data.oneOf(rows).get(index));
    }
}
