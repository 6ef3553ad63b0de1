package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.sql.engine.Cancellation;
import io.tarn.sql.engine.Pushdown;
import io.tarn.sql.engine.Query;
import io.tarn.sql.parse.Script;
import io.tarn.sql.parse.Source;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ViewTest {
    @TempDir
    Path directory;

    private TestSql sql;

    @BeforeEach
    void createTable() {
        sql = new TestSql(directory.resolve("warehouse"));
        sql.run(
                "CREATE DATABASE d; CREATE TABLE d.t (id INT PRIMARY KEY, name STRING, n INT); INSERT INTO d.t VALUES (1, 'a', 7), (2, 'b', 8), (3, 'é', 9)");
    }

    @Test
    void viewsAreCreatedDescribedChangedAndDropped() {
        sql.run(
                "CREATE VIEW d.v (k COMMENT 'key', label) COMMENT 'it''s' AS SELECT id, upper(name) FROM t WHERE id < 3");
        assertThat(sql.text("SELECT d.v.k, label FROM D.V ORDER BY 1")).isEqualTo("1, A; 2, B");
        assertThat(sql.text("DESCRIBE d.v")).isEqualTo("k, INT, true, null, key; label, STRING, true, null, null");
        assertThat(sql.text("SHOW VIEWS IN d")).isEqualTo("v");
        assertThat(sql.text("SHOW TABLES IN d")).isEqualTo("t");
        View before = view("d.v");
        sql.run("DROP VIEW d.v; " + sql.text("SHOW CREATE VIEW d.v"));
        assertThat(view("d.v")).isEqualTo(before);

        assertThat(sql.error("CREATE VIEW d.v AS SELECT 1")).contains("already exists");
        sql.run(
                "CREATE VIEW IF NOT EXISTS d.v AS SELECT 1; ALTER VIEW d.v RENAME TO w; ALTER VIEW d.w AS SELECT max(n) m FROM t");
        assertThat(sql.text("FROM d.w")).isEqualTo("9");
        assertThat(view("d.w").comment()).isEqualTo("it's");
        sql.run("CREATE OR REPLACE VIEW d.w AS VALUES (5)");
        assertThat(sql.text("FROM d.w")).isEqualTo("5");
        assertThat(sql.error("ALTER VIEW d.w RENAME TO `default`.w")).contains("another database");
        assertThat(sql.error("INSERT INTO d.w VALUES (1)")).contains("that is a view");
        assertThat(sql.error("CREATE TABLE IF NOT EXISTS d.W (a INT)")).contains("view", "d.w");
        assertThat(sql.error("DROP VIEW d.t")).contains("That is a table");
        assertThat(sql.error("CREATE OR REPLACE VIEW d.T AS SELECT 1")).contains("already");
        assertThat(sql.error("CREATE VIEW d.x (a) AS FROM t")).contains("lists 1 column(s)");
        assertThat(sql.error("CREATE VIEW d.x AS SELECT id, n AS ID FROM t")).contains("two columns");
        assertThat(sql.error("CREATE VIEW d.x AS SELECT nope FROM t")).contains("View d.x, line 1", "nope");
        sql.run("DROP VIEW d.w; DROP VIEW IF EXISTS d.w");
        assertThat(sql.text("SHOW VIEWS IN d")).isEmpty();
    }

    @Test
    void viewsAreReadWhereverTablesAre() {
        sql.run("USE d; CREATE VIEW v AS FROM t; CREATE VIEW w (a, b, c) AS FROM v WHERE id > 1");
        assertThat(sql.text("EXPLAIN SELECT b FROM w WHERE a < 3"))
                .startsWith("d.t, 1, id, name, ")
                .contains("> 1", "< 3");
        assertThat(sql.text("SELECT count(*) FROM v JOIN w ON id = a WHERE n IN (SELECT c FROM w)"))
                .isEqualTo("2");
        assertThat(sql.text("WITH x AS (FROM w) SELECT count(*) FROM x, x y")).isEqualTo("4");
        assertThat(
                        sql.text(
                                "WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT a FROM r JOIN w ON a = i + 1) SELECT max(i) FROM r"))
                .isEqualTo("3");
        assertThat(sql.text("PIVOT (SELECT b, c FROM w) ON b USING max(c)")).isEqualTo("8, 9");
        sql.run("INSERT INTO t SELECT a + 10, b, c FROM w");
        sql.run("MERGE INTO t USING w ON id = a - 10 WHEN MATCHED THEN UPDATE SET n = 0");
        sql.run("DELETE FROM t WHERE id IN (SELECT a FROM w WHERE a > 10)");
        assertThat(sql.text("SELECT id, n FROM v ORDER BY id")).isEqualTo("1, 7; 2, 0; 3, 0");
    }

    @Test
    void nothingOutsideAViewChangesWhatItsNamesMean() {
        sql.run("CREATE VIEW d.v AS SELECT sum(n) s FROM t; CREATE TABLE t AS SELECT 1000 n");
        assertThat(sql.text("WITH t AS (SELECT 1 n) FROM d.v")).isEqualTo("24");
        store("d.loose", "SELECT outside FROM t", Map.of(), "x");
        assertThat(sql.error("SELECT (SELECT max(x) FROM d.loose) FROM (SELECT 1 outside)"))
                .contains("View d.loose", "outside");
    }

    @Test
    void timeTravelStaysWithTheNameThatItFollows() {
        sql.run(
                "USE d; INSERT INTO t VALUES (4, 'd', 1); CREATE VIEW old AS FROM t VERSION AS OF 1; CREATE VIEW new AS FROM t");
        assertThat(sql.text("FROM t SELECT count(*), (SELECT count(*) FROM old)"))
                .isEqualTo("4, 3");
        assertThat(sql.text("FROM t VERSION AS OF 1 SELECT count(*), (SELECT count(*) FROM new)"))
                .isEqualTo("3, 4");
        assertThat(sql.error("FROM new VERSION AS OF 1")).contains("name of a table");
    }

    @Test
    void aViewKeepsItsColumnsWhenItsTableChanges() {
        sql.run(
                "USE d; CREATE VIEW v AS FROM t; CREATE VIEW swapped (name, id, n) AS FROM t; ALTER TABLE t ADD extra INT FIRST");
        assertThat(sql.text("FROM v WHERE id = 1")).isEqualTo("1, a, 7");
        assertThat(sql.text("SELECT id FROM swapped WHERE name = 1")).isEqualTo("a");
        sql.run("ALTER TABLE t DROP n");
        assertThat(sql.error("FROM v")).contains("its query now gives [extra, id, name]");
    }

    @Test
    void cyclesAndEndlessNestingAreRefused() {
        sql.run("USE d; CREATE VIEW a AS FROM t; CREATE VIEW b AS FROM a");
        assertThat(sql.error("ALTER VIEW a AS FROM b")).contains("d.a -> d.b -> d.a");
        store("d.a", "FROM b", Map.of(), "id");
        assertThat(sql.error("FROM b")).contains("d.b -> d.a -> d.b");
        for (int i = 1; i <= 17; i++) {
            String inner = i == 1 ? "t" : "deep" + (i - 1);
            store("d.deep" + i, "SELECT id FROM " + inner, Map.of(), "id");
            store(
                    "d.wide" + i,
                    "SELECT id FROM %s JOIN %<s x USING (id)".formatted(inner.replace("deep", "wide")),
                    Map.of(),
                    "id");
        }
        assertThat(sql.text("SELECT count(*) FROM deep16")).isEqualTo("3");
        assertThat(sql.error("FROM deep17")).contains("more than 16 deep");
        assertThat(sql.error("FROM wide16")).contains("more than 200 times");
    }

    @Test
    void aStoredViewCanOnlyReadTheCatalog() throws IOException {
        Path file = Files.writeString(directory.resolve("secret.csv"), "x\nhunter2\n");
        for (String text : List.of(
                "FROM '%s'",
                "FROM \"%s\"",
                "FROM $$%s$$",
                "FROM read_csv('%s')",
                "SELECT (FROM system.main.READ_TEXT('%s') SELECT content)",
                "FROM query('FROM ''%s''')",
                "SELECT json_serialize_plan('FROM ''%s''')",
                "SELECT 1; FROM '%s'",
                "SELECT 1) UNION (FROM '%s'",
                "COPY (SELECT 1) TO '%s'",
                "SELECT current_setting('temp_directory')",
                "DROP TABLE d.t",
                "",
                // Unicode takes the two names for the same, and DuckDB does not.
                "WITH \"" + file.resolveSibling("ſecret.csv") + "\" AS (SELECT 1) FROM \"%s\"")) {
            store("d.v", text.replace("%s", file.toString()), Map.of(), "x");
            assertThat(sql.error("FROM d.v")).as(text).contains("View d.v").doesNotContain("hunter2");
        }
        // This passes for the name of an expression, but DuckDB would look for a file.
        store("d.v", "WITH csv AS (SELECT 1) FROM recurring.csv", Map.of(), "x");
        assertThat(sql.error("FROM d.v")).contains("View d.v", "operations are disabled");
        sql.run("CREATE OR REPLACE VIEW d.v AS FROM range(2)");
        assertThat(sql.text("SELECT DISTINCT x FROM d.v, '" + file + "'")).isEqualTo("hunter2");
    }

    @Test
    void theViewsOfFlinkAndSparkKeepTheirMeaning() {
        String flink =
                "SELECT `t`.`n` / 2, CAST(`paimon`.`d`.`t`.`id` AS STRING)\nFROM `paimon`.`d`.`t`\nWHERE `t`.`name` = u&'\\00e9'";
        store("d.f", flink, Map.of("flink", flink), "half", "id");
        assertThat(sql.text("SELECT half, id FROM d.f")).isEqualTo("4, 3");
        String spark = "SELECT *, \"n\" FROM paimon.d.t WHERE name = \"a\"";
        store("d.s", spark, Map.of("spark", spark), "id", "b", "c", "e");
        assertThat(sql.text("FROM d.s")).isEqualTo("1, a, 7, n");
        store("d.two", "SELECT 1 FROM paimon.d.t, hive.d.t x", Map.of(), "x");
        assertThat(sql.error("FROM d.two")).contains("two catalogs");

        sql.run("CALL sys.alter_view_dialect('d.f', 'add', query => 'SELECT 1, 2')");
        assertThat(sql.text("FROM d.f")).isEqualTo("1, 2");
        sql.run("CALL sys.alter_view_dialect(view => 'd.f', action => 'drop', engine => 'tarn')");
        assertThat(sql.text("FROM d.f")).isEqualTo("4, 3");
        assertThat(sql.error("CALL sys.alter_view_dialect('d.f', 'update', 'flink')"))
                .contains("'query'");
    }

    @Test
    void aTableIsReadAtOneSnapshotThroughAnyView() {
        sql.run("CREATE VIEW d.v AS FROM t");
        Execution execution = new Execution(
                sql.catalog, new Names(sql.catalog), new ReadOptions(), Pushdown.ON, new Cancellation(), sql);
        execution.plan(Script.expression(Source.of("FROM d.t"))).close();
        sql.run("INSERT INTO d.t VALUES (4, 'd', 1)");
        try (Query query = execution.plan(Script.expression(Source.of("FROM d.v")))) {
            execution.start(query);
            assertThat(query.toRows()).hasSize(3);
        }
    }

    private View view(String name) {
        return sql.catalog.views().view(TableName.parse(name));
    }

    private void store(String name, String text, Map<String, String> dialects, String... columns) {
        RowType type = RowType.of(Stream.of(columns)
                .map(column -> Field.of(column, DataTypes.STRING))
                .toList());
        sql.catalog.views().createOrReplace(TableName.parse(name), new View(type, text, dialects, Map.of(), null));
    }
}
