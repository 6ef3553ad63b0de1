package io.tarn.flink;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.api.ExplainDetail;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class BatchTest extends OnCluster {
    @Test
    void everyTypeSurvivesTheWayThroughFlink() {
        RowType type = RowType.of(Field.of("k", DataTypes.INT.notNull()))
                .including(RandomData.allTypes().fields());
        List<List<Object>> rows = new RandomData(7).rows(type, 5000);
        IntStream.range(0, rows.size()).forEach(i -> rows.get(i).set(0, i));
        catalog.createTable(TableName.parse("source"), TableDefinition.of(type)).write(Rows.batch(type, rows));
        catalog.createTable(TableName.parse("direct"), TableDefinition.of(type));
        catalog.createTable(
                TableName.parse("sorted"),
                TableDefinition.of(type).withPrimaryKey("k").withOption("bucket", "3"));
        catalog.createTable(TableName.parse("joined"), TableDefinition.of(type));

        sql("INSERT INTO direct SELECT * FROM source");
        sql("INSERT INTO joined SELECT d.* FROM (SELECT k, PROCTIME() AS arrival FROM source) AS s"
                + " JOIN direct FOR SYSTEM_TIME AS OF s.arrival AS d ON d.k = s.k");
        // The sort passes them through Flink's own binary rows.
        sql("INSERT INTO sorted SELECT * FROM (SELECT * FROM source ORDER BY k DESC LIMIT 9999)");

        assertThat(Rows.sorted(read("direct"))).isEqualTo(Rows.sorted(rows));
        assertThat(Rows.sorted(read("joined"))).isEqualTo(Rows.sorted(rows));
        assertThat(Rows.sorted(read("sorted"))).isEqualTo(Rows.sorted(rows));
    }

    @Test
    void keepsMicrosecondsAndTheLastRowInEveryBucketMode() {
        Map<String, String> modes = Map.of(
                "fixed", ", PRIMARY KEY (k) NOT ENFORCED) WITH ('bucket' = '3')",
                "growing", ", PRIMARY KEY (k) NOT ENFORCED) WITH ('dynamic-bucket.target-row-num' = '1')",
                "moving", ", PRIMARY KEY (k) NOT ENFORCED) PARTITIONED BY (p)",
                "postponed", ", PRIMARY KEY (k) NOT ENFORCED) WITH ('bucket' = '-2')",
                "marked", ", PRIMARY KEY (k) NOT ENFORCED) WITH ('bucket' = '2', 'deletion-vectors.enabled' = 'true')",
                "plain", ")",
                "spread", ") WITH ('bucket' = '2', 'bucket-key' = 'k')");
        modes.forEach((name, rest) -> sql("CREATE TABLE " + name + " (k BIGINT, p INT, ts TIMESTAMP(6)" + rest));

        for (String values : List.of(
                "(1, 1, TIMESTAMP '1969-12-31 23:59:59.999999'), (2, 1, TIMESTAMP '2024-01-02 03:04:05.000001')",
                "(2, 2, TIMESTAMP '2024-01-02 03:04:05.123456'), (3, 2, TIMESTAMP '2024-01-02 03:04:05.654321')")) {
            sql(modes.keySet().stream()
                    .map(name -> "INSERT INTO " + name + " VALUES " + values + ";")
                    .collect(Collectors.joining(" ", "EXECUTE STATEMENT SET BEGIN ", " END")));
        }

        modes.forEach((name, rest) -> assertThat(texts(name))
                .as(name)
                .hasSize(rest.contains("PRIMARY") ? 3 : 4)
                .contains(
                        "[1, 1, 1969-12-31T23:59:59.999999]",
                        "[2, 2, 2024-01-02T03:04:05.123456]",
                        "[3, 2, 2024-01-02T03:04:05.654321]"));
    }

    @Test
    void pushedFiltersKeepTheRowsThatFlinkWould() {
        sql(
                "CREATE TABLE t (id BIGINT, tiny TINYINT, d DOUBLE, m DECIMAL(6, 2), s STRING, c CHAR(3), b BOOLEAN, dt DATE, ts TIMESTAMP(6), ltz TIMESTAMP_LTZ(6))");
        Instant noon = Instant.parse("2024-01-02T12:00:00.000001Z");
        write(
                "t",
                IntStream.range(0, 9)
                        .mapToObj(i -> i == 0
                                ? row(0L, null, null, null, null, null, null, null, null, null)
                                : row(
                                        (long) i,
                                        i,
                                        i == 1 ? Double.NaN : i == 2 ? -0.0 : i / 10.0,
                                        BigDecimal.valueOf(i * 50L, 2),
                                        List.of("a", "ab", "a_", "é").get(i % 4),
                                        i % 2 == 0 ? "x" : "x  ",
                                        i % 2 == 0,
                                        LocalDate.of(2024, 1, i),
                                        LocalDateTime.of(2024, 1, 2, i, 0, 0, 1000),
                                        noon.plusSeconds(3600L * i)))
                        .toArray(List[]::new));
        List<String> filters = List.of(
                "id BETWEEN 3 AND 6",
                "id NOT IN (1, 4) AND 7 > id",
                "tiny > 2.5 OR tiny IS NULL",
                "tiny < 1000",
                "d > 0.4",
                "NOT (d > 0.4)",
                "d = 0",
                "m = 1.5",
                "m <> 1",
                "s LIKE 'a%'",
                "s LIKE 'a_%'",
                "s NOT LIKE 'a%'",
                "s > 'ab'",
                "s IN ('a', 'ab')",
                "c = 'x'",
                "b",
                "NOT b",
                "b IS NOT TRUE",
                "dt >= '2024-01-05'",
                "ts = TIMESTAMP '2024-01-02 03:00:00.000001'",
                "ltz <= TO_TIMESTAMP_LTZ(1704207600001, 3)",
                "ltz > TIMESTAMP '2024-01-02 21:00:00'");

        List<String> pushed = sql(IntStream.range(0, filters.size())
                .mapToObj(i -> "SELECT " + i + ", id FROM t WHERE " + filters.get(i))
                .collect(Collectors.joining(" UNION ALL ")));
        List<String> computed = sql("SELECT n - 1, id FROM (SELECT id, ARRAY[" + String.join(", ", filters)
                + "] AS answers FROM t)" + " CROSS JOIN UNNEST(answers) WITH ORDINALITY AS u (answer, n) WHERE answer");

        assertThat(pushed).isEqualTo(computed).contains("+I[0, 3]", "+I[0, 6]");
        assertThat(batch().tables()
                        .explainSql("SELECT s FROM t WHERE id BETWEEN 3 AND 6 AND m = 1.5")
                        .split("== Optimized Execution Plan ==", -1)[1])
                .contains("project=[s]")
                .doesNotContain("where=");
    }

    @Test
    void countsAndLimitsInTheSource() {
        sql("CREATE TABLE t (k INT, p INT, PRIMARY KEY (k, p) NOT ENFORCED) PARTITIONED BY (p)");
        assertThat(sql("SELECT COUNT(*) FROM t")).containsExactly("+I[0]");
        write("t", row(1, 1), row(2, 1), row(1, 2));
        write("t", row(2, 1), row(3, 1));

        assertThat(batch().tables().explainSql("SELECT COUNT(*) FROM t WHERE p = 1"))
                .contains("aggregates=");
        assertThat(
                        sql(
                                "SELECT COUNT(*) FROM t UNION ALL SELECT COUNT(*) FROM t WHERE p = 1 UNION ALL SELECT COUNT(*) FROM t WHERE k > 1"))
                .containsExactly("+I[2]", "+I[3]", "+I[4]");
        assertThat(batch().tables().explainSql("SELECT * FROM t LIMIT 2", ExplainDetail.ESTIMATED_COST))
                .contains("limit=[2]");
        assertThat(batch().tables().explainSql("SELECT * FROM t WHERE p = 1", ExplainDetail.ESTIMATED_COST))
                .contains("rowcount = 4.0");
        assertThat(sql("SELECT * FROM t LIMIT 2")).hasSize(2);
    }

    @Test
    void travelsInTime() {
        sql("CREATE TABLE t (a INT, b STRING)");
        write("t", row(1, "x"));
        sql("ALTER TABLE t RENAME b TO c");
        sql("ALTER TABLE t ADD d INT");
        write("t", row(2, "y", 2));

        assertThat(sql("SELECT * FROM t /*+ OPTIONS('scan.snapshot-id' = '1') */ WHERE c = 'x'"))
                .containsExactly("+I[1, x, null]");
        assertThat(sql("SELECT a FROM t FOR SYSTEM_TIME AS OF TIMESTAMP '2999-01-01 00:00:00'"))
                .hasSize(2);
        assertRefused(() -> sql("SELECT a FROM t FOR SYSTEM_TIME AS OF TIMESTAMP '2001-01-01 00:00:00'"), "2000-12-31");
        assertThat(sql("SELECT rowkind, a FROM t$audit_log /*+ OPTIONS('incremental-between' = '1,2') */"))
                .containsExactly("+I[+I, 2]");
        sql("SET 'paimon.*.default.t.scan.snapshot-id' = '1'");
        assertThat(sql("SELECT a FROM t UNION ALL SELECT -a FROM t /*+ OPTIONS('scan.snapshot-id' = '2') */"))
                .containsExactly("+I[-1]", "+I[-2]", "+I[1]");
    }

    @Test
    void overwritesAndTruncates() {
        sql("CREATE TABLE t (a INT, p STRING) PARTITIONED BY (p)");
        write("t", row(1, "x"), row(2, "y"), row(3, "z"));

        sql("INSERT OVERWRITE t VALUES (4, 'x')");
        assertThat(texts("t")).containsExactly("[2, y]", "[3, z]", "[4, x]");
        sql(
                "INSERT OVERWRITE t /*+ OPTIONS('dynamic-partition-overwrite' = 'false') */ PARTITION (p = 'y') SELECT a FROM t WHERE a > 9");
        assertThat(texts("t")).containsExactly("[3, z]", "[4, x]");
        assertRefused(() -> stream().run("INSERT OVERWRITE t VALUES (4, 'x')"), "A stream cannot overwrite");
        sql("TRUNCATE TABLE t");
        assertThat(read("t")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ", PRIMARY KEY (k, p) NOT ENFORCED) PARTITIONED BY (p) WITH ('bucket' = '2')",
                ") PARTITIONED BY (p)",
                ") PARTITIONED BY (p) WITH ('deletion-vectors.enabled' = 'true')"
            })
    void updatesAndDeletes(String rest) {
        sql("CREATE TABLE t (k INT, v STRING, n INT, p INT" + rest);
        write("t", row(1, "a", 1, 1), row(2, "b", 2, 1), row(3, "c", 3, 2), row(4, "d", 4, 3));

        sql("UPDATE t SET n = n * 10, v = v || '!' WHERE k >= 2 AND MOD(n, 2) = 0");
        sql("DELETE FROM t WHERE k IN (SELECT MIN(k) FROM t)");
        sql("DELETE FROM t WHERE p = 2");

        assertThat(texts("t")).containsExactly("[2, b!, 20, 1]", "[4, d!, 40, 3]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ", PRIMARY KEY (k) NOT ENFORCED)",
                ", PRIMARY KEY (k) NOT ENFORCED) WITH ('sequence.field' = 'n', 'changelog-producer' = 'input')",
                ")"
            })
    void changesATableWithComputedColumns(String rest) {
        sql("CREATE TABLE t (k INT, twice AS k * 2, v STRING, n INT" + rest);
        write("t", row(1, "a", 1), row(2, null, 2), row(3, null, 3));

        sql("UPDATE t SET n = twice WHERE v IS NULL");
        sql("DELETE FROM t WHERE twice = 6");

        assertThat(texts("t")).containsExactly("[1, a, 1]", "[2, null, 4]");
        if (rest.contains("changelog")) {
            assertThat(
                            sql(
                                    "SELECT rowkind, n FROM t$audit_log /*+ OPTIONS('incremental-between' = '1,2') */ WHERE k = 2"))
                    .containsExactly("+I[+U, 4]", "+I[-U, 2]");
        }
    }

    @Test
    void changesEqualRowsBesideComputedColumnsUnlessItCannotTellThemApart() {
        sql("CREATE TABLE t (k INT, twice AS k * 2, n INT)");
        write("t", row(1, 1), row(1, 1), row(1, 2), row(2, 1), row(2, 1));

        sql("UPDATE t SET n = n * 10 WHERE k = 1");
        sql("DELETE FROM t WHERE n = 1");

        assertRefused(() -> sql("UPDATE t SET n = 0 WHERE n = 20"), "differ in nothing but [n]");
        assertThat(texts("t")).containsExactly("[1, 10]", "[1, 10]", "[1, 20]");
    }

    @Test
    void aHintBeatsASettingEvenIfItRepeatsTheStoredValue() {
        sql(
                "CREATE TABLE t (p INT) PARTITIONED BY (p) WITH ('scan.partitions' = 'p=1', 'dynamic-partition-overwrite' = 'true')");
        write("t", row(1), row(2));
        sql("SET 'scan.partitions' = 'p=2'");
        sql("SET 'dynamic-partition-overwrite' = 'false'");

        sql("INSERT OVERWRITE t /*+ OPTIONS('dynamic-partition-overwrite' = 'true') */"
                + " SELECT p + 10 FROM t /*+ OPTIONS('scan.partitions' = 'p=1') */"
                + " UNION ALL SELECT p + 20 FROM t /*+ OPTIONS('scan.parallelism' = '1') */");

        assertThat(texts("t")).containsExactly("[11]", "[1]", "[22]", "[2]");
    }

    @Test
    void refusesAnUpdateThatTheTableWouldIgnore() {
        sql("CREATE TABLE t (k INT PRIMARY KEY NOT ENFORCED, version INT) WITH ('sequence.field' = 'version')");
        write("t", row(1, 5));

        assertRefused(() -> sql("UPDATE t SET k = 2"), "Cannot update the key column 'k'");
        assertRefused(() -> sql("UPDATE t SET version = 4"), "is older");
        assertThat(texts("t")).containsExactly("[1, 5]");
    }

    @Test
    void aChangeReadsOtherVersionsAndOtherCatalogsAsItsSubqueriesSay() {
        sql("CREATE TABLE t (k INT PRIMARY KEY NOT ENFORCED)");
        write("t", row(1));
        write("t", row(2), row(3));
        Map<String, String> elsewhere =
                Map.of("warehouse", directory.resolve("elsewhere").toString());
        sql("CREATE CATALOG elsewhere WITH ('type' = 'tarn', 'warehouse' = '" + elsewhere.get("warehouse") + "')");
        sql("CREATE TABLE elsewhere.`default`.t (k INT)");
        try (Catalog other = Tarn.catalog(elsewhere)) {
            Table namesake = other.table("t");
            IntStream.of(8, 9, 2)
                    .forEach(k -> namesake.write(Rows.batch(namesake.schema().columns(), List.of(row(k)))));
        }

        sql(
                "DELETE FROM t WHERE k IN (SELECT k FROM t /*+ OPTIONS('scan.snapshot-id' = '1') */ UNION ALL SELECT k FROM elsewhere.`default`.t)");

        assertThat(texts("t")).containsExactly("[3]");
    }
}
