package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.table.Table;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** ALTER TABLE, defaults and partitions. */
final class AlterTest {
    private TestSql sql;

    @BeforeEach
    void createTable(@TempDir Path warehouse) {
        sql = new TestSql(warehouse);
        sql.run("CREATE TABLE t (k INT PRIMARY KEY, a INT, v ARRAY<ROW<f INT>>); INSERT INTO t (k, a) VALUES (1, 300)");
    }

    private String definition() {
        return sql.text("SHOW CREATE TABLE t").replace("`", "").replaceAll("\\s+", " ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ADD c INT FIRST                                  | ( c INT, k INT NOT NULL,
            ADD (c INT AFTER K, d STRING COMMENT 'x' AFTER c) | NULL, c INT, d STRING COMMENT 'x', a INT
            ADD COLUMNS (V.element.g DATE FIRST)             | ROW<g DATE, f INT>
            ADD COLUMN c STRING DEFAULT 'it''s'              | c STRING DEFAULT 'it''s',
            RENAME A TO b                                    | b INT,
            RENAME COLUMN v.element.f TO g                   | ROW<g INT>
            DROP (a, v)                                      | k INT NOT NULL, PRIMARY
            DROP COLUMN IF EXISTS nope, a                    | NULL, v ARRAY
            MODIFY a BIGINT NOT NULL COMMENT 'x' FIRST       | ( a BIGINT NOT NULL COMMENT 'x', k
            MODIFY (k INT AFTER a, v ARRAY<ROW<g INT, f DOUBLE>>) | a INT, k INT NOT NULL, v ARRAY<ROW<g INT, f DOUBLE>>
            ALTER COLUMN a TYPE SMALLINT                     | a SMALLINT,
            ALTER COLUMN v.element.f COMMENT 'x'             | f INT 'x'
            ALTER COLUMN a SET NOT NULL                      | a INT NOT NULL
            ALTER COLUMN a SET DEFAULT -1                    | a INT DEFAULT -1,
            ALTER COLUMN a SET DEFAULT 1; ALTER TABLE t MODIFY a BIGINT              | a BIGINT DEFAULT 1,
            ALTER COLUMN a SET DEFAULT 1; ALTER TABLE t MODIFY a BIGINT DEFAULT NULL | a BIGINT, v
            ALTER COLUMN a AFTER v                           | >>, a INT
            SET ('comment' = 'x', 'owner' = 'me')            | COMMENT 'x' WITH ( 'owner' = 'me' )
            SET TBLPROPERTIES ('a' = 'b', 'team' = 'd'); ALTER TABLE t UNSET TBLPROPERTIES ('a') | WITH ( 'team' = 'd' )
            SET ('a' = 'b'); ALTER TABLE t RESET ('a')       | NOT ENFORCED );
            """)
    void bothSpellingsWork(String action, String expected) {
        sql.run("ALTER TABLE t " + action);
        assertThat(definition()).contains(expected);
        assertThat(sql.text("SELECT k FROM t")).isEqualTo("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ADD (c INT, A INT)          | 'a' already exists
            ADD c INT NOT NULL          | Add it as nullable
            ADD a.b INT                 | not ROW
            ADD c INT DEFAULT now()     | a constant
            ADD c INT DEFAULT 'x'       | The default of column c
            ADD PRIMARY KEY (a)         | ADD PRIMARY is not supported
            DROP aa                     | Did you mean 'a'?
            RENAME a TO v               | two columns named 'v'
            RENAME a TO _LEVEL          | reserved
            MODIFY a TINYINT            | '300' would become '44'
            MODIFY k BIGINT             | primary key
            ALTER k DROP NOT NULL       | primary key
            SET ('buckets' = '1')       | Did you mean 'bucket'?
            DROP PARTITION (a = 1)      | no partition keys
            """)
    void aRefusalChangesNothing(String action, String message) {
        String before = definition();
        assertThat(sql.error("ALTER TABLE t " + action)).contains(message);
        assertThat(definition()).isEqualTo(before);
    }

    @Test
    void aRenamedTableStaysInItsDatabase() {
        sql.run(
                "CREATE DATABASE d; ALTER TABLE t RENAME TO d.u; ALTER TABLE d.u RENAME TO w; ALTER TABLE IF EXISTS t DROP a");
        assertThat(sql.text("SELECT a FROM d.w")).isEqualTo("300");
    }

    @Test
    void optionsThatWouldMisleadAreRefused() {
        assertThat(sql.error("CREATE TABLE u (k INT) WITH ('merge-engine' = 'aggregation')"))
                .contains("without a primary key");
        assertThat(sql.error("CREATE TABLE u (k INT) WITH ('sequence.field' = 'k')"))
                .contains("without a primary key");
        sql.run(
                "CREATE TABLE u (k INT PRIMARY KEY, z ARRAY<TIMESTAMP_LTZ(3)>) WITH ('file.format' = 'orc', 'bucket' = '1'); INSERT INTO u VALUES (1, NULL)");
        assertThat(sql.error("ALTER TABLE u RESET ('orc.timestamp-ltz.legacy.type')"))
                .contains("while ORC files hold");
        assertThat(sql.error("CALL sys.rescale('u', 2000000000)")).contains("the limit is 1000000");
    }

    @Test
    void earlierChangesAreNotShownThroughATypeThatWouldAlterThem() {
        sql.run("UPDATE t SET a = 44; CALL sys.compact('t'); ALTER TABLE t MODIFY a TINYINT NOT NULL");
        String between =
                "SELECT a FROM t /*+ OPTIONS('incremental-between' = '%s', 'incremental-between-scan-mode' = '%s') */";
        assertThat(sql.error(between.formatted("0,2", "delta"))).contains("snapshot 1", "'300' would become '44'");
        assertThat(sql.error(between.formatted("1,4", "diff"))).contains("snapshot 1", "time travel");
        assertThat(sql.text(between.formatted("1,4", "delta"))).isEqualTo("44");
        Table fromStart =
                sql.catalog.table("t").withOptions(Map.of("scan.snapshot-id", "1", "scan.mode", "from-snapshot-full"));
        assertThatThrownBy(() -> fromStart.newStreamScan().open().next())
                .hasMessageContaining("'300' would become '44'");
    }

    @Test
    void defaultsFillOmittedColumns() {
        sql.run("""
                CREATE TABLE u (k INT, n INT NOT NULL DEFAULT 5, d DATE DEFAULT DATE '2024-01-02', s STRING DEFAULT 'a''b') PARTITIONED BY (d);
                INSERT INTO u (k) VALUES (1);
                INSERT INTO u VALUES (2, DEFAULT, NULL, 'x')""");
        assertThat(sql.text("FROM u ORDER BY k")).isEqualTo("1, 5, 2024-01-02, a'b; 2, 5, 2024-01-02, x");
        assertThat(sql.error("INSERT INTO u (k, n) VALUES (3, NULL)")).contains("NOT NULL");
        String created = sql.text("SHOW CREATE TABLE u");
        assertThat(sql.text("DROP TABLE u;" + created + "SHOW CREATE TABLE u")).isEqualTo(created);
    }

    @Test
    void partitionsAreListedAndDroppedByValue() {
        sql.run("""
                CREATE TABLE u (k INT, p STRING, q TIMESTAMP(0)) PARTITIONED BY (p, q);
                INSERT INTO u VALUES (1, 'b', '2024-01-02 08:15:00'), (2, 'b', NULL), (3, '', NULL), (4, NULL, NULL), (5, 'a', '2024-01-02 08:15:00')""");
        assertThat(sql.text("SHOW PARTITIONS u PARTITION (p = 'b')")).isEqualTo("b, null; b, 2024-01-02T08:15");
        sql.run("ALTER TABLE u DROP PARTITION (q = '2024-01-02 08:15:00'), PARTITION (p = '')");
        assertThat(sql.message).isEqualTo("Dropped 3 partitions of default.u.");
        assertThat(sql.text("SHOW PARTITIONS u")).isEqualTo("null, null; b, null");
        assertThat(sql.error("ALTER TABLE u DROP PARTITION (p = 'a')")).contains("no such partition");
        sql.run("ALTER TABLE u DROP IF EXISTS PARTITION (p = 'a')");
        assertThat(sql.text("SELECT k FROM u ORDER BY k")).isEqualTo("2; 4");
    }
}
