package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionTest {
    private TestSql sql;

    @BeforeEach
    void open(@TempDir Path warehouse) {
        sql = new TestSql(warehouse);
    }

    @Test
    void flinksSpellingMakesTheTable() {
        sql.run("""
                create table if not exists `my t` (
                  "primary" bigint, `a``b` timestamp_ltz(3) not null comment 'it''s', d decimal, v varchar, t time,
                  n map<string, array<row<x int not null 'inner', y string multiset>>>,
                  constraint pk primary key (`PRIMARY`, d) not enforced
                ) comment 'c' partitioned by (d) with ('bucket' = '2')""");
        assertThat(sql.run("DESCRIBE `my t`"))
                .containsExactly(
                        Rows.row("primary", "BIGINT", false, "primary", null),
                        Rows.row("a`b", "TIMESTAMP(3) WITH LOCAL TIME ZONE", false, null, "it's"),
                        Rows.row("d", "DECIMAL(10, 0)", false, "primary, partition", null),
                        Rows.row("v", "STRING", true, null, null),
                        Rows.row("t", "TIME(0)", true, null, null),
                        Rows.row(
                                "n",
                                "MAP<STRING, ARRAY<ROW<`x` INT NOT NULL, `y` MULTISET<STRING>>>>",
                                true,
                                null,
                                null));
        assertThat(sql.catalog.table("my t").schema().options()).containsEntry("bucket", "2");
        assertRoundTrips("my t");
    }

    @Test
    void showCreateTableRoundTripsEveryType() {
        sql.catalog.createTable(
                TableName.parse("t"),
                TableDefinition.of(RandomData.allTypes())
                        .withComment("two\nlines; 'quoted'")
                        .withOption("owner's", "x'y"));
        assertRoundTrips("t");
    }

    private void assertRoundTrips(String name) {
        TableSchema before = sql.catalog.table(name).schema();
        sql.run("DROP TABLE `" + name + "`;" + sql.text("SHOW CREATE TABLE `" + name + "`"));
        assertThat(sql.catalog.table(name).schema())
                .usingRecursiveComparison()
                .ignoringFields("timeMillis")
                .isEqualTo(before);
    }

    @Test
    void databasesComeAndGo() {
        assertThat(sql.text("CREATE DATABASE a; CREATE DATABASE IF NOT EXISTS A; SHOW DATABASES"))
                .isEqualTo("a; default");
        assertThat(sql.text("USE a; CREATE TABLE t (x INT); CREATE TABLE IF NOT EXISTS t AS SELECT 1; FROM t"))
                .isEmpty();
        assertThat(sql.text("USE `default`; SHOW TABLES IN a")).isEqualTo("t");
        assertThat(sql.error("FROM t")).endsWith("Did you mean 'a.t'?");
        assertThat(sql.error("CREATE TABLE a.T (y INT)")).contains("Table a.t already exists.");
        assertThat(sql.error("CREATE TABLE b.t (y INT)")).contains("There is no database 'b'.");
        assertThat(sql.error("DROP DATABASE a")).contains("CASCADE");
        assertThat(
                        sql.text(
                                "USE a; DROP DATABASE a CASCADE; DROP DATABASE IF EXISTS a; DROP TABLE IF EXISTS a.t; SHOW DATABASES"))
                .isEqualTo("default");
        assertThat(sql.session.currentDatabase()).isEqualTo("default");
    }

    @Test
    void createAsSelectLeavesNoTableWhenItFails() {
        assertThat(sql.error(
                        "CREATE TABLE t AS SELECT if(i < 2000000, i, error('late')) AS i FROM range(3000000) r(i)"))
                .contains("late");
        assertThat(sql.error("CREATE TABLE t AS SELECT TIME '10:00:00.000001' AS x"))
                .contains("Row 1, column x");
        assertThat(sql.text("SHOW TABLES")).isEmpty();

        assertThat(sql.text("CREATE TABLE t (PRIMARY KEY (k)) AS SELECT 1 AS k, TIME '10:00:00' AS x; DESCRIBE t"))
                .isEqualTo("k, INT, false, primary, null; x, TIME(3), true, null, null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            BEGIN                                             | BEGIN is not supported.
            CREATE OR REPLACE TABLE t AS SELECT 2             | CREATE OR REPLACE is not supported.
            WITH a AS (SELECT 1) DELETE FROM t                | DELETE within a query is not supported.
            WITH a AS (SELECT 1) INSERT INTO t FROM a         | INSERT within a query is not supported.
            WITH a AS (DELETE FROM t RETURNING x) FROM a      | DELETE within a query is not supported.
            INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING   | ON CONFLICT is not supported.
            EXPLAIN ANALYZE DELETE FROM t                     | EXPLAIN ANALYZE is not supported.
            SELCT 1                                           | There is no statement 'SELCT'. Did you mean 'SELECT'?
            SELECT 'a                                         | Line 1, column 8: This quote is never closed.
            SELECT (1]                                        | Line 1, column 10: This ']' matches no opening bracket.
            CREATE TABLE u (a STRNG)                          | Line 1, column 19: There is no type 'STRNG'. Did you mean 'STRING'?
            CREATE TABLE u (a DECIMAL(39))                    | Line 1, column 19: The precision of DECIMAL must be from 1 to 38
            CREATE TABLE u (a INT b INT)                      | Line 1, column 23: Expected ',' or ')', not: b
            CREATE TABLE u (a INT PRIMARY KEY, b INT PRIMARY KEY) | Line 1, column 42: A table has one primary key.
            CREATE TABLE u (a INT) PARTITIONED BY (b)         | Line 1, column 40: There is no column 'b'.
            CREATE TABLE u (a INT) WITH ('k' = '1', 'k' = '2') | The option 'k' is given twice.
            CREATE TABLE u (a INT UNIQUE)                     | UNIQUE on a column is not supported.
            DROP TABLE t, u                                   | Expected nothing more, not: ,
            """)
    void refusalsNameTheirCauseAndChangeNothing(String statement, String message) {
        sql.run("CREATE TABLE t (x INT)");
        assertThat(sql.error(statement)).contains(message);
        assertThat(sql.text("SHOW TABLES")).isEqualTo("t");
        assertThat(sql.catalog.table("t").latestSnapshot()).isEmpty();
    }

    @Test
    void deepNestingIsRefused() {
        assertThat(sql.error("SELECT " + "(".repeat(100_000))).contains("nested more than 100 deep");
        assertThat(sql.error("CREATE TABLE t (a " + "ARRAY<".repeat(100_000) + ")"))
                .contains("nested more than 100 deep");
        assertThat(sql.error("CREATE TABLE t (a INT" + " ARRAY".repeat(100_000) + ")"))
                .contains("nested more than 100 deep");
    }

    @Test
    void semicolonsInQuotesAndCommentsEndNothing() {
        assertThat(sql.text(";SELECT ';' AS \";\", $$;'$$, e'\\';' /* ; /* ; */ */ -- ;\n, 1 AS `;``\"`;;"))
                .isEqualTo(";, ;', ';, 1");
        assertThat(sql.columns.type().names()).endsWith(";`\"");
    }
}
