package io.tarn.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.testing.spark.SqlScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** A file that has been deleted proves that a query does not read it. */
final class PushdownTest extends SparkFixture {
    private void deleteDataFiles(String table, String directory) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(path(table), directory))) {
            for (Path file : files.filter(file -> file.getFileName().toString().startsWith("data-"))
                    .toList()) {
                Files.delete(file);
            }
        }
    }

    private static String planOf(String query) {
        Dataset<Row> result = SPARK.sql(query);
        return result.queryExecution().executedPlan().toString();
    }

    @Test
    void filtersLimitsCountsAndJoinsSkipFiles() throws IOException {
        sql(
                "CREATE TABLE t (id BIGINT, p INT) PARTITIONED BY (p) TBLPROPERTIES ('deletion-vectors.enabled' = 'true')",
                "INSERT INTO t FROM range(100) SELECT id, 0",
                "INSERT INTO t FROM range(100, 200) SELECT id, 1",
                "DELETE FROM t WHERE id IN (0, 100)",
                "CREATE TABLE days (p INT, name STRING)",
                "INSERT INTO days VALUES (0, 'first'), (1, 'second')");
        deleteDataFiles("t", "p=1");

        assertThat(SqlScript.failureOf(() -> rows("SELECT sum(id) FROM t"))).contains("p=1");
        assertThat(rows("SELECT sum(id) FROM t WHERE p = 0")).containsExactly("4950");
        assertThat(rows("SELECT sum(id) FROM t WHERE id < 10 OR id = 50")).containsExactly("95");
        assertThat(rows("SELECT id FROM t LIMIT 5")).hasSize(5);
        assertThat(rows("SELECT count(*) FROM t")).containsExactly("198");
        assertThat(rows("SELECT count(*) FROM t WHERE p = 1")).containsExactly("99");
        assertThat(rows("SELECT sum(id) FROM t JOIN days USING (p) WHERE name = 'first'"))
                .containsExactly("4950");
    }

    @Test
    void countsMergedRowsByReadingThem() {
        sql(
                "CREATE TABLE t (id BIGINT, v STRING) TBLPROPERTIES ('primary-key' = 'id', 'bucket' = '1')",
                "INSERT INTO t FROM range(100) SELECT id, 'a'",
                "INSERT INTO t FROM range(90, 110) SELECT id, 'b'");

        assertThat(rows("SELECT count(*) FROM t")).containsExactly("110");
        assertThat(rows("SELECT count(*) FROM t WHERE v = 'a'")).containsExactly("90");
        assertThat(planOf("SELECT max(v) FROM t")).containsPattern("BatchScan \\S+\\[v#\\d+\\]");
        assertThat(planOf("SELECT v FROM t")).contains("ColumnarToRow");
    }

    @Test
    void joinsEquallyBucketedTablesWithoutAShuffle() {
        for (String table : List.of("a", "b", "c")) {
            sql(
                    "CREATE TABLE " + table
                            + " (id BIGINT, line INT) TBLPROPERTIES ('primary-key' = 'id,line', 'bucket-key' = 'id', 'bucket' = '"
                            + (table.equals("c") ? 3 : 4) + "')",
                    "INSERT INTO " + table + " FROM range(1000) SELECT id DIV 2, id % 2");
        }
        String join = "SELECT /*+ MERGE(a) */ a.id, o.line FROM a JOIN %s o ON a.id = o.id";

        assertThat(planOf(join.formatted("b"))).doesNotContain("Exchange");
        assertThat(planOf(join.formatted("c"))).contains("Exchange");
        assertThat(planOf(join.formatted("b WITH ('tarn.read.group-by-bucket' = 'false')")))
                .contains("Exchange");
        assertThat(rows(join.formatted("b"))).hasSize(2000).isEqualTo(rows(join.formatted("c")));
        assertThat(rows("SELECT count(*) FROM `a$files`"))
                .as("each bucket has one writer")
                .containsExactly("4");
    }

    @Test
    void shufflesAnotherSourceIntoATablesBuckets() {
        sql(
                "CREATE TABLE t (k STRING) TBLPROPERTIES ('primary-key' = 'k', 'bucket' = '4')",
                "INSERT INTO t FROM range(100) SELECT string(id)",
                "SET spark.sql.sources.v2.bucketing.shuffle.enabled=true");
        try {
            String join =
                    "SELECT /*+ MERGE(t) */ k FROM t JOIN (FROM range(50, 150) SELECT string(id) AS other) ON k = other";
            assertThat(planOf(join)).containsOnlyOnce("Exchange");
            assertThat(rows(join)).hasSize(50);
        } finally {
            sql("RESET spark.sql.sources.v2.bucketing.shuffle.enabled");
        }
    }

    @Test
    void smallPartitionsShareTasksAndLeaveNoCoreIdle() {
        sql(
                "CREATE TABLE t (id BIGINT, p BIGINT) PARTITIONED BY (p)",
                "INSERT INTO t FROM range(0, 100, 1, 1) SELECT id, id");
        String tasks = "SELECT count(DISTINCT task), sum(id) FROM (SELECT spark_partition_id() AS task, id FROM t %s)";

        assertThat(rows(tasks.formatted(""))).containsExactly("4|4950");
        assertThat(rows(tasks.formatted("WHERE p < 4"))).containsExactly("2|6");
        assertThat(rows(tasks.formatted("WITH ('source.split.target-size' = '4 mb')")))
                .containsExactly("100|4950");
    }

    @Test
    void statisticsLetSparkBroadcastASmallTable() {
        sql("CREATE TABLE t (id BIGINT)", "INSERT INTO t FROM range(10) SELECT id");

        assertThat(planOf("SELECT * FROM t JOIN range(100000000) USING (id)")).contains("BroadcastHashJoin");
    }
}
