package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DatabaseTest {
    @TempDir
    Path warehouse;

    @Test
    void databasesKeepTheirProperties() {
        TestSql sql = new TestSql(warehouse);
        sql.run(
                "CREATE DATABASE d COMMENT 'it''s' WITH ('a' = '1', 'b' = '2'); ALTER DATABASE d SET ('a' = '3'); ALTER DATABASE D RESET ('b')");
        assertThat(sql.text("DESCRIBE DATABASE d")).isEqualTo("a, 3; comment, it's");
        assertThat(sql.text("DESCRIBE DATABASE `default`")).isEmpty();
        assertThat(sql.text("ALTER DATABASE `default` SET ('a' = '1'); DESCRIBE DATABASE `default`"))
                .isEqualTo("a, 1");
    }

    @Test
    void sysDescribesEveryTableAndCannotBeChanged() {
        TestSql sql = new TestSql(warehouse);
        assertThat(sql.text("SELECT count(*) FROM sys.tables")).isEqualTo("0");
        sql.run(
                "CREATE TABLE t (k INT, p INT) PARTITIONED BY (p) WITH ('colour' = 'red'); INSERT INTO t VALUES (1, 2), (2, 2); CREATE TABLE u AS SELECT 1 k");
        assertThat(sql.text("SELECT table_name, partitioned FROM sys.tables ORDER BY 1"))
                .isEqualTo("t, true; u, false");
        assertThat(sql.text("SELECT partition_name, record_count FROM sys.partitions"))
                .isEqualTo("p=2, 2");
        assertThat(sql.text("SELECT value FROM sys.all_table_options WHERE key = 'colour'"))
                .isEqualTo("red");
        assertThat(sql.text("SHOW DATABASES")).isEqualTo("default");
        assertThat(sql.text("SHOW TABLES IN sys")).isEqualTo("all_table_options; partitions; tables");
        for (String change : List.of(
                "DROP DATABASE sys CASCADE",
                "DROP TABLE sys.tables",
                "CREATE TABLE sys.x (a INT)",
                "CREATE VIEW sys.x AS SELECT 1",
                "ALTER DATABASE sys SET ('a' = 'b')",
                "DELETE FROM sys.tables",
                "INSERT INTO sys.tables FROM sys.tables",
                "ALTER TABLE sys.tables ADD x INT",
                "CALL sys.compact('sys.tables')")) {
            assertThat(sql.error(change)).as(change).contains("sys");
        }
    }
}
