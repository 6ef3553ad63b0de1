package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.operation.Export;
import io.tarn.operation.Load;
import io.tarn.schema.TableName;
import io.tarn.sql.engine.Pushdown;
import io.tarn.testing.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PlainTablesTest {
    @TempDir
    Path directory;

    private TestSql sql;

    @BeforeEach
    void open() {
        sql = new TestSql(directory.resolve("warehouse"));
    }

    @Test
    void aFormatTableTakesEveryStatementThatNeedsNoSnapshot() throws IOException {
        sql.run(
                "CREATE TABLE t (id INT, day DATE, v STRING) PARTITIONED BY (day) WITH ('type' = 'format-table', 'file.format' = 'csv')");
        sql.run("INSERT INTO t VALUES (1, DATE '2024-02-29', 'a'), (2, DATE '2024-03-01', 'b')");
        sql.run("INSERT OVERWRITE t SELECT id + 10, day, v FROM t WHERE day = DATE '2024-02-29'");
        sql.run("INSERT OVERWRITE t SELECT * FROM t WHERE false");
        assertThat(sql.text("SELECT a.id, b.v FROM t a JOIN t b USING (day) ORDER BY 1"))
                .isEqualTo("2, b; 11, a");
        assertThat(sql.text("SHOW PARTITIONS t")).isEqualTo("2024-02-29; 2024-03-01");
        assertThat(sql.text("DESCRIBE t")).contains("day, DATE, true, partition");

        assertThat(sql.error("DELETE FROM t WHERE id = 2")).contains("format table", "row-level");
        assertThat(sql.error("SELECT * FROM t VERSION AS OF 1")).contains("time travel");
        assertThat(sql.error("CALL sys.purge_files('default.t')")).contains("format table");
        assertThat(sql.error("CALL sys.compact('default.t')")).contains("format table");
        sql.run(
                "CALL sys.remove_orphan_files(`table` => 'default.*', older_than => '2999-01-01 00:00:00', force => true)");

        Path file = directory.resolve("rows.parquet");
        assertThat(Export.to(file).run(sql.catalog.table("t").newScan()).rowCount())
                .isEqualTo(2);
        sql.run("TRUNCATE TABLE t PARTITION (day = DATE '2024-02-29')");
        Load.of(List.of(file), TableName.parse("t")).run(sql.catalog);
        sql.run("ALTER TABLE t DROP PARTITION (day = DATE '2024-03-01')");
        assertThat(sql.text("SELECT id FROM t")).isEqualTo("11");

        Load.of(List.of(file), TableName.parse("loaded"))
                .withOptions(Map.of("type", "format-table", "file.format", "orc"))
                .run(sql.catalog);
        sql.run("CREATE TABLE copy WITH ('type' = 'format-table', 'file.format' = 'json') AS SELECT * FROM loaded");
        assertThat(sql.text("SELECT count(*), max(v) FROM copy")).isEqualTo("2, b");
        assertShowsWhatRecreatesIt("t");
    }

    @Test
    void anObjectTableHasNoColumnsToDeclare() throws IOException {
        Files.writeString(Files.createDirectories(directory.resolve("files/a")).resolve("b.txt"), "abc");
        Files.writeString(directory.resolve("files/c.txt"), "");
        sql.run("CREATE TABLE o WITH ('type' = 'object-table', 'path' = '" + directory.resolve("files") + "')");
        assertThat(sql.text("SELECT name, length FROM o WHERE path LIKE 'a/%'")).isEqualTo("b.txt, 3");
        assertThat(sql.text("EXPLAIN SELECT name FROM o WHERE path LIKE 'a/%'")).contains("'a/");
        assertThat(sql.text("SELECT table_type FROM sys.tables")).isEqualTo("object-table");
        assertThat(sql.error("TRUNCATE TABLE o")).contains("only be read");
        assertShowsWhatRecreatesIt("o");
    }

    @Test
    void orcColumnsAreFoundInAnyLetterCase() {
        String with =
                " WITH ('type' = 'format-table', 'file.format' = 'orc', 'path' = '" + directory.resolve("files") + "')";
        sql.run("CREATE TABLE theirs" + with + " AS SELECT {'Deep': 'a'} AS Nest, 1 AS Id");
        sql.run("CREATE TABLE t (id BIGINT, nest ROW<deep STRING>, absent INT)" + with);
        assertThat(sql.text("SELECT id, nest.deep, absent FROM t WHERE id = 1")).isEqualTo("1, a, null");
    }

    @Test
    void addsAPartitionWhereTheCatalogManagesThem() throws IOException {
        Path files = Files.createDirectories(directory.resolve("external/x"));
        Files.writeString(files.resolve("f"), "7\n");
        String create =
                "CREATE TABLE t (v INT, a INT, b DATE) PARTITIONED BY (a, b) WITH ('type' = 'format-table', 'file.format' = 'csv', 'metastore.partitioned-table' = 'true')";
        String add = "ALTER TABLE t ADD PARTITION (b = DATE '2024-02-29', a = 1) LOCATION '" + files + "'";
        try (TestServer server = TestServer.start(directory)) {
            TestSql rest = new TestSql(server.clientOptions(), Pushdown.ON);
            rest.run(create);
            assertThat(rest.error("ALTER TABLE t ADD PARTITION (a = 1)")).contains("each of [a, b]");
            rest.run(add);
            assertThat(rest.text("SELECT * FROM t")).isEqualTo("7, 1, 2024-02-29");
        }
        sql.run(create);
        assertThat(sql.error(add)).contains("its directories");
    }

    private void assertShowsWhatRecreatesIt(String table) {
        String statement = sql.text("SHOW CREATE TABLE " + table);
        sql.run("DROP TABLE " + table);
        sql.run(statement);
        assertThat(sql.text("SHOW CREATE TABLE " + table)).isEqualTo(statement);
    }
}
