package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.table.Table;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class CallTest {
    @TempDir
    Path warehouse;

    private TestSql sql;
    private Table table;

    /** Two commits, each with a file in each of three partitions. */
    @BeforeEach
    void createTable() {
        sql = new TestSql(warehouse);
        sql.run("CREATE TABLE t (day DATE, k INT, v STRING) PARTITIONED BY (day)");
        table = sql.catalog.table("t");
        for (int key = 1; key <= 2; key++) {
            TableFixtures.insert(
                    table,
                    Rows.row(LocalDate.of(2020, 1, 1), key, "a"),
                    Rows.row(LocalDate.of(2020, 1, 2), key, "b"),
                    Rows.row(null, key, "c"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            't'                                                                       | 3
            't', 'day=2020-01-01;day=__DEFAULT_PARTITION__'                           | 4
            `table` => 'default.t', `where` => 'day >= DATE ''2020-01-02'''           | 5
            't', where => 'NOT (DAY IN (''2020-01-01'', NULL)) OR day IS NULL'        | 5
            't', where => 'day NOT BETWEEN ''2020-01-02'' AND ''2021-01-01'''         | 5
            't', '', NULL, '', 'target-file-size=1 gb', 'day <> ''2020-01-02'''       | 5
            't', partition_idle_time => '1 h'                                         | 6
            't', partition_idle_time => '0 s'                                         | 3
            't', compact_strategy => 'minor'                                          | 6
            """)
    void compactsTheChosenPartitions(String arguments, int filesLeft) {
        sql.run("CALL sys.compact(" + arguments + ")");
        assertThat(TableFixtures.liveFiles(table)).hasSize(filesLeft);
        assertThat(TableFixtures.read(table)).hasSize(6);
    }

    @Test
    void tagsBranchesAndRollsBack() {
        assertThat(sql.text("CALL main.sys.create_tag(table => 't', tag => 'v1', snapshot => 1)"))
                .isEqualTo("Tagged snapshot 1 as v1");
        sql.run("CALL sys.create_branch('t', 'b', 'v1'); CALL sys.create_branch('t', 'b', ignoreIfExists => TRUE)");
        assertThat(sql.text("CALL sys.rollback('t', 'v1')")).isEqualTo("2, 1");
        sql.run("INSERT INTO t$branch_b VALUES (NULL, 9, 'z')");
        assertThat(sql.text("SELECT k FROM t$branch_b EXCEPT SELECT k FROM t")).isEqualTo("9");
        assertThat(sql.text("CALL sys.fast_forward('t', 'b')")).endsWith("snapshot 2");
        assertThat(TableFixtures.read(table)).hasSize(4);
        assertThat(sql.text("CALL sys.rollback_to_timestamp('t', 99999999999999)"))
                .isEqualTo("2, 2");
        assertThat(sql.text("CALL sys.rollback_to('t', snapshot_id => 1)")).isEqualTo("2, 1");
    }

    @Test
    void expiresAfterADryRun() {
        assertThat(sql.text("CALL sys.expire_partitions('t', '1 d', max_expires => 1, dry_run => true)"))
                .isEqualTo("day=2020-01-01");
        assertThat(sql.text("CALL sys.expire_partitions('t', '1 d')")).isEqualTo("day=2020-01-01; day=2020-01-02");
        sql.run("CALL sys.reset_consumer('t', consumerId => 'c', nextSnapshotId => 2)");
        assertThat(sql.text("CALL sys.expire_snapshots('t', retain_max => 1, dry_run => true)"))
                .startsWith("1, 1, 2, [/");
        sql.run("CALL sys.reset_consumer('t', 'c')");
        assertThat(sql.text("CALL sys.expire_snapshots('t', 1)")).isEqualTo("2, 2, 8, null");
        assertThat(sql.text("CALL sys.remove_orphan_files('default.*', '2999-01-01', force => true)"))
                .isEqualTo("0, 0, null");
        assertThat(sql.text("CALL sys.compact_manifest('t')")).isEqualTo("Merged the manifests");
        assertThat(sql.text("CALL sys.compact_manifest('t')")).isEqualTo("Nothing to merge");
        assertThat(TableFixtures.read(table)).hasSize(2);
    }

    @Test
    void purgeLeavesNoData() {
        sql.run(
                "CALL sys.create_tag('t', 'v1'); CALL sys.create_branch('t', 'b', 'v1'); CALL sys.reset_consumer('t', 'c', 1)");
        sql.run("CALL sys.purge_files('t')");
        assertThat(TableFixtures.filesIn(warehouse.resolve("default.db/t")))
                .allMatch(file -> file.matches("(schema|snapshot|manifest)/.*"));
        assertThat(TableFixtures.read(table)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            sys.create_tags('t', 'a')                      | Did you mean 'create_tag'?
            db.compact('t')                                | Call sys.compact.
            sys.create_tag('t', tags => 'a')               | Did you mean 'tag'?
            sys.create_tag('t')                            | needs 'tag'. Call create_tag(table, tag, snapshot_id?, time_retained?).
            sys.create_tag('t', 'a', tag => 'b')           | got 'tag' twice
            sys.create_tag('t', 'a', 'x')                  | 'snapshot_id' cannot be 'x'
            sys.create_tag('t', '../a')                    | no slash
            sys.create_tag(table => 't', 'a')              | Expected name => value
            sys.create_tag(t, 'a')                         | Expected text in single quotes
            sys.delete_tag('t', 'a', 'b')                  | got 3 arguments
            sys.rollback_to('t')                           | takes one place
            sys.compact('t', 'k=1')                        | not partitioned by 'k'
            sys.compact('t', 'day=soon')                   | soon
            sys.compact('t', where => 'k = 1')             | not a partition column
            sys.compact('t', options => 'buckets=2')       | Did you mean 'bucket'?
            sys.expire_snapshots('t', 1, 2)                | below 'retain_min'
            sys.remove_orphan_files('t', '2999-01-01')     | force => true
            """)
    void mistakesAreNamedAndChangeNothing(String call, String message) {
        List<String> before = TableFixtures.filesIn(warehouse);
        assertThat(sql.error("CALL " + call)).contains(message);
        assertThat(TableFixtures.filesIn(warehouse)).isEqualTo(before);
    }

    @Test
    void showsTheProcedures() {
        assertThat(sql.text("SHOW PROCEDURES")).contains("delete_tag, delete_tag(table, tag), Deletes a tag");
    }
}
