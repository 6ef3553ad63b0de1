package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.table.StoredTable;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What DELETE, UPDATE, MERGE and TRUNCATE say, read and refuse. */
final class EditTest {
    @TempDir
    Path warehouse;

    private TestSql sql;

    @BeforeEach
    void createTables() {
        sql = new TestSql(warehouse);
        sql.run("""
                CREATE TABLE keyed (k INT PRIMARY KEY, v INT, price DECIMAL(5, 1));
                INSERT INTO keyed VALUES (1, 10, 1.5), (2, 20, 2.5);
                CREATE TABLE log (p STRING, v INT) PARTITIONED BY (p);
                INSERT INTO log VALUES ('a', 1), ('a', 2), ('', 3), (NULL, 4), ('b', 5)""");
    }

    @Test
    void aMergeAppliesTheFirstMatchingClauseAndCountsRows() {
        sql.run("""
                MERGE INTO keyed t USING (VALUES (1, 5), (3, 30)) s(k, v) USING (k)
                WHEN MATCHED AND s.v < 10 THEN UPDATE SET t.v = t.v + s.v, k = s.k
                WHEN MATCHED THEN DELETE
                WHEN NOT MATCHED THEN INSERT (k, v) VALUES (k, v)
                WHEN NOT MATCHED BY SOURCE THEN DELETE""");
        assertThat(sql.message).isEqualTo("Merged into default.keyed: 1 inserted, 1 updated, 1 deleted.");
        assertThat(sql.text("SELECT k, v FROM keyed ORDER BY k")).isEqualTo("1, 15; 3, 30");
    }

    @Test
    void deletingByPartitionReadsNoRowsAndTellsEmptyFromNull() throws IOException {
        for (ManifestEntry file : TableFixtures.liveFiles(table("log"))) {
            if (file.file().rowCount() == 2) {
                Files.delete(
                        Path.of(StoredTable.writable(table("log")).locate(file).toString()));
            }
        }
        sql.run("DELETE FROM log WHERE p = '' OR log.p LIKE 'a%'");
        assertThat(sql.message).isEqualTo("Deleted 3 rows from default.log.");
        assertThat(sql.text("SELECT v FROM log ORDER BY v")).isEqualTo("4; 5");
    }

    @Test
    void aRandomConditionIsDecidedForEachRow() {
        sql.run("INSERT INTO log SELECT 'c', range FROM range(1000); DELETE FROM log WHERE p = 'c' AND random() < 0.5");
        assertThat(sql.text("SELECT count(*) BETWEEN 1 AND 999 FROM log WHERE p = 'c'"))
                .isEqualTo("true");
    }

    @Test
    void filtersReachTheScanner() {
        sql.run("UPDATE log SET p = 'b', v = v * 10 WHERE v = 2");
        assertThat(sql.message).isEqualTo("Updated 1 row of default.log.");
        assertThat(sql.rowsRead).as("the rows of the one file that can match").hasValue(2);
        assertThat(sql.text("SELECT v FROM log WHERE p = 'b' ORDER BY v")).isEqualTo("5; 20");
    }

    @Test
    void truncateRemovesPartitionsOrAll() {
        sql.run("TRUNCATE TABLE log PARTITION (p = NULL)");
        assertThat(sql.text("SELECT v FROM log ORDER BY v")).isEqualTo("1; 2; 3; 5");
        sql.run("TRUNCATE keyed");
        assertThat(sql.message).isEqualTo("Deleted all rows from default.keyed.");
        assertThat(sql.run("FROM keyed")).isEmpty();
    }

    @Test
    void anEmptyOverwriteClearsOnlyAnUnpartitionedTable() {
        sql.run("INSERT OVERWRITE log FROM log WHERE false; INSERT OVERWRITE keyed FROM keyed WHERE false");
        assertThat(sql.text("SELECT (SELECT count(*) FROM log), (SELECT count(*) FROM keyed)"))
                .isEqualTo("5, 0");
    }

    @Test
    void aChangeSeesPendingRowsAndIsVisibleAtOnce() {
        sql.run("""
    CREATE TABLE t (k INT PRIMARY KEY, v INT) WITH ('bucket' = '-2', 'postpone.batch-write-fixed-bucket' = 'false');
    INSERT INTO t VALUES (1, 1), (2, 2);
    UPDATE t SET v = v + 10;
    INSERT INTO t VALUES (3, 3), (4, 4);
    DELETE FROM t WHERE v IN (3, 12)""");
        assertThat(sql.text("FROM t ORDER BY k")).isEqualTo("1, 11; 4, 4");
    }

    @Test
    void aKeyIsChangedOnceAcrossPartitions() {
        sql.run("CREATE TABLE t (k INT PRIMARY KEY, p INT) PARTITIONED BY (p)");
        assertThat(sql.error(
                        "MERGE INTO t USING (VALUES (1, 1), (1, 2)) s(k, p) USING (k) WHEN NOT MATCHED THEN INSERT *"))
                .contains("two source rows");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        first-row      |                 | UPDATE t SET v = 5    | first-row
        first-row      |                 | DELETE FROM t WHERE k = 1 | first-row
        aggregation    |                 | UPDATE t SET v = 5    | aggregation
        aggregation    |                 | DELETE FROM t WHERE k = 1 | aggregation.remove-record-on-delete
        partial-update |                 | DELETE FROM t WHERE k = 1 | partial-update.remove-record-on-delete
        partial-update |                 | UPDATE t SET v = NULL | would ignore the NULL
        partial-update |                 | UPDATE t SET p = 2    | key column 'p'
        deduplicate    | ignore-delete   | DELETE FROM t WHERE k = 1 | ignore-delete
        deduplicate    | ignore-delete   | UPDATE t SET p = 2    | ignore-delete
        """)
    void whatAnEngineWouldIgnoreIsRefused(String engine, String flag, String statement, String message) {
        sql.run("CREATE TABLE t (k INT PRIMARY KEY, p INT, v INT) PARTITIONED BY (p) WITH ('merge-engine' = '" + engine
                + (flag == null ? "" : "', '" + flag + "' = 'true") + "'); INSERT INTO t VALUES (1, 1, 1)");
        assertThat(sql.error(statement)).contains(message);
        assertThat(sql.text("FROM t")).isEqualTo("1, 1, 1");
    }

    @Test
    void columnsOfEveryTypeSurviveAnUpdateOfAnother() {
        RandomData data = new RandomData(7);
        List<Field> fields = new ArrayList<>(List.of(Field.of("n", DataTypes.INT)));
        Stream.concat(RandomData.SCALAR_TYPES.stream(), RandomData.NESTED_TYPES.stream())
                .forEach(type -> fields.add(Field.of("c" + fields.size(), type)));
        List<List<Object>> rows = data.rows(RowType.of(fields), 40);
        Table table = sql.create("wide", RowType.of(fields), rows);
        sql.run("UPDATE wide SET n = 1");
        rows.forEach(row -> row.set(0, 1));
        assertThat(Rows.sorted(TableFixtures.read(table))).isEqualTo(Rows.sorted(rows));
    }

    @Test
    void racingMergesLoseNoUpdateAndInsertOnce() {
        String merge = "MERGE INTO log USING (VALUES ('z')) s(p) ON log.p = s.p"
                + " WHEN MATCHED THEN UPDATE SET v = v + 1 WHEN NOT MATCHED THEN INSERT VALUES (s.p, 1)";
        Stream.generate(() -> CompletableFuture.runAsync(
                        () -> new TestSql(warehouse).run(merge), task -> new Thread(task).start()))
                .limit(3)
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(sql.text("SELECT v FROM log WHERE p = 'z'")).isEqualTo("3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            UPDATE keyed SET k = 5                          | Cannot update the key column 'k'
            UPDATE keyed SET price = price * 1.01           | column price
            UPDATE keyed SET v = 1.5                        | column v
            UPDATE keyed SET v = 1, V = 2                   | column 25: The column 'v' is given twice
            UPDATE keyed SET v = vv                         | column 22:
            UPDATE keyed SET v = 1 WHERE                    | Expected a condition
            UPDATE keyed SET v = 1 WHERE k = 1) OR (true    | Line 1
            DELETE FROM keyed WHERE k = 1 LIMIT 1           | LIMIT in this statement is not supported
            DELETE FROM keyed RETURNING k                   | RETURNING in this statement is not supported
            DELETE FROM keyed k = 1                         | Expected nothing more
            TRUNCATE log PARTITION (v = 1)                  | is not partitioned by 'v'
            MERGE INTO keyed USING log ON k = 1 WHEN MATCHED THEN UPDATE SET v = log.v  | two source rows
            MERGE INTO log USING keyed ON p = 'b' WHEN MATCHED THEN DELETE              | two source rows
            MERGE INTO keyed USING log ON false WHEN NOT MATCHED THEN INSERT (k) VALUES (9) | two source rows
            MERGE INTO keyed USING log ON k = log.v WHEN MATCHED THEN UPDATE SET k = 7  | key column 'k'
            MERGE INTO log USING keyed ON false WHEN NOT MATCHED THEN INSERT VALUES (k) | VALUES has 1 value
            MERGE INTO log USING keyed ON true WHEN MATCHED THEN DELETE WHEN MATCHED THEN DELETE | can never apply
            """)
    void aRefusedStatementLeavesNothingBehind(String statement, String message) {
        List<String> files = TableFixtures.filesIn(warehouse);
        assertThat(sql.error(statement)).contains(message);
        assertThat(TableFixtures.filesIn(warehouse)).isEqualTo(files);
    }

    private Table table(String name) {
        return sql.catalog.table(TableName.parse(name));
    }
}
