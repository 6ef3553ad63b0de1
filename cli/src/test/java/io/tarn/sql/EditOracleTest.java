package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.schema.TableName;
import io.tarn.table.Table;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random DELETE, UPDATE and MERGE statements against DuckDB's own, on a copy. A failing seed replays by itself. */
final class EditOracleTest {
    private static final String PARTIAL =
            ", PRIMARY KEY (p, k)) PARTITIONED BY (p) WITH ('merge-engine' = 'partial-update', ";
    private static final String GROUP =
            "'fields.g.sequence-group' = 'v,s', 'partial-update.remove-record-on-sequence-group' = 'g', ";
    private static final List<String> KINDS = List.of(
            ")",
            ") PARTITIONED BY (p)",
            ") WITH ('deletion-vectors.enabled' = 'true')",
            ") PARTITIONED BY (p) WITH ('deletion-vectors.enabled' = 'true', 'deletion-vectors.bitmap64' = 'true')",
            ", PRIMARY KEY (p, k)) PARTITIONED BY (p) WITH ('bucket' = '2')",
            ", PRIMARY KEY (p, k)) WITH ('dynamic-bucket.target-row-num' = '9', 'changelog-producer' = 'input')",
            ", PRIMARY KEY (p, k)) PARTITIONED BY (p) WITH ('deletion-vectors.enabled' = 'true')",
            ", PRIMARY KEY (p, k)) PARTITIONED BY (p) WITH ('bucket' = '1', 'changelog-producer' = 'lookup')",
            ") PARTITIONED BY (p) WITH ('bucket' = '3', 'bucket-key' = 'k', 'bucket-function.type' = 'hive')",
            ") WITH ('bucket' = '2', 'bucket-key' = 'k', 'deletion-vectors.enabled' = 'true')",
            ", PRIMARY KEY (p, k)) PARTITIONED BY (p) WITH ('bucket' = '-2', 'postpone.default-bucket-num' = '2')",
            ", PRIMARY KEY (p, k)) PARTITIONED BY (s) WITH ('dynamic-bucket.target-row-num' = '9')",
            ", PRIMARY KEY (p, k)) PARTITIONED BY (p, s) WITH ('deletion-vectors.enabled' = 'true', 'changelog-producer' = 'input')",
            PARTIAL + "'partial-update.remove-record-on-delete' = 'true', 'bucket' = '2')",
            PARTIAL + "'partial-update.remove-record-on-delete' = 'true', 'deletion-vectors.enabled' = 'true')",
            PARTIAL + GROUP + "'bucket' = '1')",
            PARTIAL + GROUP + "'changelog-producer' = 'lookup')");
    private static final String COLUMNS = "(p INT, k INT, v BIGINT, s VARCHAR, g INT DEFAULT 0";
    private static final String ON = " ON t.k = u.k AND t.p = u.p";

    private static final String OVERWRITE = "INSERT OVERWRITE t SELECT * FROM u";

    @TempDir
    Path warehouse;

    private RandomData data;
    private Random random;
    private boolean takesNulls;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("tarn.seeds", KINDS.size()));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithDuckDb(int seed) throws SQLException {
        data = new RandomData(seed);
        random = data.random();
        String kind = KINDS.get(seed % KINDS.size());
        takesNulls = !kind.startsWith(PARTIAL) || kind.contains(GROUP);
        TestSql sql = new TestSql(warehouse);
        try (Oracle oracle = new Oracle()) {
            sql.run("CREATE TABLE t " + COLUMNS + kind + "; CREATE TABLE u " + COLUMNS + ")");
            oracle.execute("CREATE TABLE t " + COLUMNS + "); CREATE TABLE u " + COLUMNS + ")");
            List<String> statements = new ArrayList<>(List.of(insert("t", 0), insert("t", 20), insert("u", 10)));
            for (int i = 0; i < 7; i++) {
                statements.add(statement());
            }
            statements.add(8, OVERWRITE + " WHERE " + condition("u"));
            List<String> partitionKeys =
                    sql.catalog.table(TableName.parse("t")).schema().partitionKeys();
            for (String statement : statements) {
                sql.run(statement);
                oracle.execute(inDuckDb(statement, partitionKeys));
                assertThat(texts(sql.catalog.table(TableName.parse("t"))))
                        .as(statement)
                        .containsExactlyInAnyOrderElementsOf(
                                oracle.rows(
                                        "SELECT concat('[', p, ', ', k, ', ', coalesce(v::VARCHAR, 'null'), ', ', coalesce(s, 'null'), ', ', g, ']') FROM t"));
            }
        }
    }

    /** DuckDB has no overwrite. It empties the partitions that receive rows, and then upserts. */
    private static String inDuckDb(String statement, List<String> partitionKeys) {
        if (!statement.startsWith(OVERWRITE)) {
            return statement;
        }
        String replaced = partitionKeys.isEmpty()
                ? ""
                : partitionKeys.stream()
                        .map(key -> "t." + key + " IS NOT DISTINCT FROM n." + key)
                        .collect(Collectors.joining(" AND ", " USING n WHERE (t.p = n.p AND t.k = n.k) OR ", ""));
        return statement.replace("INSERT OVERWRITE t", "CREATE TEMP TABLE n AS") + "; DELETE FROM t" + replaced
                + "; INSERT INTO t FROM n";
    }

    private static List<List<Object>> texts(Table table) {
        return TableFixtures.read(table).stream()
                .map(row -> Rows.row(row.toString()))
                .toList();
    }

    private String insert(String table, int firstKey) {
        StringJoiner rows = new StringJoiner(", ", "INSERT INTO " + table + " (p, k, v, s) VALUES ", "");
        for (int i = 0; i < 60; i++) {
            if (random.nextInt(4) > 0) {
                rows.add(
                        "(" + i % 3 + ", " + (firstKey + i / 3) + ", " + data.oneOf(List.of("NULL", "1", "2", "5", "8"))
                                + ", " + data.oneOf(List.of("NULL", "'a'", "'b'", "'ab'")) + ")");
            }
        }
        return rows.toString();
    }

    private String statement() {
        return switch (random.nextInt(9)) {
            case 0 -> "DELETE FROM t WHERE " + condition("t") + " AND " + condition("t");
            case 1 -> "DELETE FROM t AS x WHERE x.p = " + random.nextInt(4);
            case 2 -> "DELETE FROM t USING u WHERE t.k = u.k AND u.k < 14 AND " + condition("u");
            case 3 -> "UPDATE t SET " + assignments("t") + " WHERE " + condition("t") + " OR " + condition("t");
            case 4 ->
                "UPDATE t SET " + assignments("u") + " FROM u WHERE t.k = u.k AND t.p = u.p AND " + condition("t");
            default -> merge();
        };
    }

    private String merge() {
        List<String> clauses = new ArrayList<>();
        for (int i = random.nextInt(4); i >= 0; i--) {
            clauses.add(
                    switch (random.nextInt(4)) {
                        case 0 ->
                            "WHEN NOT MATCHED BY SOURCE AND " + condition("t") + " THEN "
                                    + data.oneOf(List.of("DELETE", "UPDATE SET " + assignments("t")));
                        case 1 ->
                            "WHEN NOT MATCHED BY TARGET AND " + condition("u")
                                    + " THEN INSERT (k, p, s) VALUES (u.k, u.p, 'new')";
                        default ->
                            "WHEN MATCHED AND " + condition(data.oneOf(List.of("t", "u"))) + " THEN "
                                    + data.oneOf(List.of("DELETE", "DO NOTHING", "UPDATE SET " + assignments("u")));
                    });
        }
        String all = takesNulls ? "*" : "v = coalesce(u.v, t.v), s = coalesce(u.s, t.s)";
        clauses.add(data.oneOf(List.of("WHEN MATCHED THEN UPDATE SET " + all, "WHEN NOT MATCHED THEN INSERT *")));
        String source = data.oneOf(List.of("u", "(SELECT p, k + 7 AS k, v, s, g FROM u WHERE k % 2 = 0) AS u"));
        return "MERGE INTO t USING " + source + ON + " " + String.join(" ", clauses);
    }

    private String condition(String table) {
        return data.oneOf(List.of(
                        "@.v > 2",
                        "@.v IS NULL",
                        "@.s LIKE 'a%'",
                        "@.p <> 1",
                        "@.k % 3 = 0",
                        "@.k BETWEEN 12 AND 25",
                        "@.s IS DISTINCT FROM 'b'",
                        "CASE WHEN @.v = 1 THEN true ELSE @.k > 20 END",
                        "@.v < (SELECT avg(v) FROM t)",
                        "@.k IN (SELECT k + 3 FROM u WHERE v = 5)"))
                .replace("@", table);
    }

    private String assignments(String table) {
        return data.oneOf(
                        !takesNulls
                                ? List.of("v = coalesce(@.v + 1, t.v)", "s = concat(@.s, 'x'), v = @.k")
                                : List.of(
                                        "v = @.v + 1",
                                        "s = NULL, v = @.k",
                                        "s = @.s || 'x', v = -3",
                                        "v = CASE WHEN @.s = 'a' THEN t.v * 2 END"))
                .replace("@", table);
    }
}
