package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.operation.History;
import io.tarn.table.Table;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Time travel, hints, SET and system tables. */
final class TimeTravelTest {
    @TempDir
    Path warehouse;

    private TestSql sql;
    private Table table;

    @BeforeEach
    void createTable() {
        sql = new TestSql(warehouse);
        table = sql.catalog.createTable(TableFixtures.NAME, TableFixtures.keyValue("bucket", "1"));
        TableFixtures.insert(table, Rows.row(1, "a"));
        History.of(table).createTag("first");
        TableFixtures.insert(table, Rows.row(1, "b"), Rows.row(2, "c"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT v FROM t VERSION AS OF 1                                                        | a
            SELECT x.v FROM default.t FOR SYSTEM_VERSION AS OF 'first' AS x                        | a
            SELECT max(v) FROM t FOR SYSTEM_TIME AS OF TIMESTAMP '2999-01-01 00:00:00'             | c
            SELECT max(v) FROM t TIMESTAMP AS OF 32000000000                                       | c
            SELECT o.v, n.v FROM t VERSION AS OF 1 o JOIN t n USING (k)                            | a, b
            WITH old AS (FROM t /*+ OPTIONS('scan.tag-name' = 'first') */) SELECT v FROM old       | a
            SELECT count(*) FROM t /*+ OPTIONS('incremental-between' = '1,2') */                   | 2
            SELECT count(*) FROM t /*+ OPTIONS('incremental-between'='1,2', 'incremental-between-scan-mode'='diff') */ | 2
            SELECT version AS of FROM (SELECT 'VERSION AS OF 1' AS version)                        | VERSION AS OF 1
            SET 'scan.snapshot-id' = '1'; SELECT v FROM t                                          | a
            SET 'scan.snapshot-id' = '1'; SELECT max(v) FROM t VERSION AS OF 2                     | c
            SET 'scan.snapshot-id' = '1'; RESET 'scan.snapshot-id'; SELECT max(v) FROM t           | c
            SET 'scan.snapshot-id' = '1'; RESET; SELECT max(v) FROM t                              | c
            SET 'scan.snapshot-id' = '1'; DELETE FROM t WHERE v = 'c'; RESET; FROM t               | 1, b
            INSERT INTO t SELECT * FROM t VERSION AS OF 1; SELECT v FROM t ORDER BY k              | a; c
            MERGE INTO t USING t VERSION AS OF 1 o ON t.k = o.k WHEN MATCHED THEN UPDATE SET v = o.v; SELECT v FROM t ORDER BY k | a; c
            ALTER TABLE t RENAME COLUMN v TO w; SELECT v FROM t VERSION AS OF 1                    | a
            CALL sys.create_tag('t', '2', 1); SELECT v FROM t VERSION AS OF 2                      | a
            SELECT snapshot_id, commit_kind, delta_record_count FROM t$snapshots                   | 1, APPEND, 1; 2, APPEND, 2
            SELECT count(*) FROM `T$Files` VERSION AS OF 1                                         | 1
            SELECT min_key, max_value_stats FROM t$files WHERE record_count = 2                    | [1], {k=2, v=c}
            SELECT sum(num_added_files)::INT FROM `default`.`t$manifests`                          | 2
            SELECT record_count, file_count FROM t$partitions                                      | 3, 2
            SELECT schema_id, primary_keys FROM t$schemas                                          | "0, [""k""]"
            FROM t$options WHERE key = 'bucket'                                                    | bucket, 1
            SELECT tag_name, snapshot_id FROM t$tags                                               | first, 1
            CALL sys.reset_consumer('t', 'c', 2); FROM t$consumers                                 | c, 2
            CALL sys.create_branch('t', 'b', 'first'); SELECT branch_name FROM t$branches          | b
            CALL sys.create_branch('t', 'b', 'first'); SELECT count(*) FROM t$branch_b$snapshots   | 1
            CALL sys.create_branch('t', 'b', 'first'); SELECT v FROM t /*+ OPTIONS('branch'='b') */ | a
            DELETE FROM t WHERE k = 2; SELECT k FROM t$audit_log WHERE rowkind = '-D'              | 2
            CALL sys.compact('t'); INSERT INTO t VALUES (1, 'x'); SELECT v FROM t$ro ORDER BY k    | b; c
            """)
    void reads(String statements, String expected) {
        assertThat(sql.text(statements)).isEqualTo(expected);
    }

    @Test
    void aCommitTimeLeadsToItsSnapshot() {
        String time = sql.text("SELECT commit_time::VARCHAR FROM t$snapshots WHERE snapshot_id = 2");

        assertThat(sql.text("SELECT count(*) FROM t TIMESTAMP AS OF '" + time + "'"))
                .isEqualTo("2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            FROM t /*+ OPTIONS('scan.snapshotid' = '1') */           | Did you mean 'scan.snapshot-id'?
            SET 'scan.tagname' = 'first'                             | Did you mean 'scan.tag-name'?
            RESET 'incremental-betwen'                               | Did you mean 'incremental-between'?
            SET 'scan.mode' = 'lates'                                | latest
            SET 'scan.snapshot-id' = 'one'                           | 'scan.snapshot-id' cannot be 'one'
            SET 'bucket' = '4'                                       | no effect
            SET 'branch' = 'b'                                       | t$branch_b
            FROM t VERSION AS OF 1 /*+ OPTIONS('scan.tag-name'='first') */ | Set only one
            FROM t VERSION AS OF 9                                   | Read one from 1 to 2
            FROM t VERSION AS OF 'frist'                             | first
            FROM t TIMESTAMP AS OF '2001-01-01'                      | The oldest kept is 1
            FROM t TIMESTAMP AS OF 'noon'                            | 'noon'
            FROM t TIMESTAMP AS OF 1700000000000                     | epoch seconds
            FROM t x VERSION AS OF 1                                 | before any alias
            WITH w AS (FROM t) FROM w VERSION AS OF 1                | right after the name of a table
            INSERT INTO t /*+ OPTIONS('branch'='b') */ VALUES (1, 'x') | right after the name of a table
            DELETE FROM t VERSION AS OF 1                            | Expected nothing more
            DELETE FROM t /*+ OPTIONS('branch'='b') */ WHERE k = 1   | right after the name of a table
            FROM t$snapshot                                          | Did you mean $snapshots?
            FROM t$tags VERSION AS OF 1                              | no history
            FROM t$snapshots /*+ OPTIONS('incremental-between'='1,2') */ | cannot be read incrementally
            INSERT INTO t$ro VALUES (1, 'x')                         | t$ro
            TRUNCATE TABLE t$ro                                      | t$ro
            DROP TABLE t$files                                       | t$files
            ALTER TABLE t$options SET ('bucket' = '2')               | t$options
            ALTER TABLE t$ro RENAME TO u                             | t$ro
            CREATE TABLE u$files (k INT)                             | u$files
            CALL sys.compact('t$ro')                                 | t$ro
            """)
    void refusesAndChangesNothing(String statement, String message) {
        assertThat(sql.error(statement)).contains(message);

        assertThat(sql.catalog.table("t").schema()).isEqualTo(table.schema());
        assertThat(TableFixtures.read(table)).containsExactly(Rows.row(1, "b"), Rows.row(2, "c"));
    }

    @Test
    void everySystemTableOfAnEmptyTableReads() {
        sql.run("CREATE TABLE e (k INT)");

        for (String name : List.of(
                "snapshots",
                "options",
                "files",
                "manifests",
                "partitions",
                "tags",
                "branches",
                "consumers",
                "audit_log",
                "ro")) {
            assertThat(sql.run("FROM e$" + name)).as(name).isEmpty();
            assertThat(sql.run("DESCRIBE e$" + name)).as(name).isNotEmpty();
        }
    }
}
