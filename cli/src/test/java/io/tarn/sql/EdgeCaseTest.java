package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Small tables on which a shortcut in pruning, counting or decoding gives a wrong answer, in each file format. */
@ParameterizedClass
@ValueSource(strings = {"parquet", "orc", "avro"})
final class EdgeCaseTest {
    @Parameter
    String format;

    private TestSql sql;

    @BeforeEach
    void open(@TempDir Path warehouse) {
        sql = new TestSql(warehouse);
    }

    private void create(String definition, String options, String... commits) {
        sql.run("CREATE TABLE t " + definition + " WITH ('file.format' = '" + format + "'" + options + ")");
        for (String rows : commits) {
            sql.run("INSERT INTO t VALUES " + rows);
        }
    }

    private String keysWhere(String condition) {
        return sql.text("SELECT k FROM t WHERE " + condition + " ORDER BY k");
    }

    @Test
    void overlappingFilesAlwaysMerge() {
        create("(k INT PRIMARY KEY, v INT)", ", 'source.split.target-size' = '1 b'", "(1, 1), (2, 1)", "(2, 2)");

        assertThat(sql.text("SELECT count(*) FROM t")).isEqualTo("2");
        assertThat(sql.text("FROM t LIMIT 3")).isEqualTo("1, 1; 2, 2");
    }

    @Test
    void deletedRowsDoNotCount() {
        create("(k INT)", ", 'deletion-vectors.enabled' = 'true'");
        sql.run("INSERT INTO t FROM range(10); DELETE FROM t WHERE k < 4");

        assertThat(sql.text("SELECT count(*) FROM t")).isEqualTo("6");
        assertThat(sql.text("FROM t LIMIT 6")).isEqualTo("4; 5; 6; 7; 8; 9");
    }

    @Test
    void deletedPositionsHoldWherePagesAreSkipped() {
        create("(k INT)", ", 'deletion-vectors.enabled' = 'true'");
        sql.run("INSERT INTO t FROM range(100000); DELETE FROM t WHERE k IN (1, 99997)");

        assertThat(keysWhere("k >= 99996")).isEqualTo("99996; 99998; 99999");
        assertThat(keysWhere("k < 3")).isEqualTo("0; 2");
    }

    @Test
    void wideningCuresASumThatOverflows() {
        create(
                "(k INT PRIMARY KEY, v INT)",
                ", 'merge-engine' = 'aggregation', 'fields.v.aggregate-function' = 'sum'",
                "(1, 2147483647)",
                "(1, 1)");
        assertThat(sql.error("FROM t")).contains("k=1", "'v'");

        sql.run("ALTER TABLE t MODIFY v BIGINT");

        assertThat(sql.text("FROM t")).isEqualTo("1, 2147483648");
    }

    @Test
    void aRowThatEndsInAnArrayKeepsNullsAndEmptinessThroughCompaction() {
        create(
                "(k INT PRIMARY KEY, r ROW<n INT, a ARRAY<STRING>>)",
                "",
                "(1, NULL), (3, {n: 3, a: []}), (5, {n: 5, a: ['b', 'c']})",
                "(2, {n: 2, a: NULL}), (4, {n: 4, a: ['a']})");
        String rows = "1, null; 2, [2, null]; 3, [3, []]; 4, [4, [a]]; 5, [5, [b, c]]";

        assertThat(sql.text("FROM t ORDER BY k")).isEqualTo(rows);
        assertThat(sql.text("CALL sys.compact('t'); FROM t ORDER BY k")).isEqualTo(rows);
    }

    @Test
    void notANumberHidesNoValueWhereverItLiesInAFile() {
        create(
                "(k INT, x DOUBLE)",
                "",
                "(1, 'NaN'), (1, 0.5), (1, 'Infinity')",
                "(2, 0.5), (2, 'NaN'), (2, 'Infinity')",
                "(3, 'Infinity'), (3, 0.5), (3, 'NaN')");

        for (String condition : List.of("x = 0.5", "x < 1", "x = 'NaN'", "x = 'Infinity'", "x > 'Infinity'")) {
            assertThat(keysWhere(condition)).as(condition).isEqualTo("1; 2; 3");
        }
        assertThat(sql.text("SELECT count(*) FROM t WHERE x IS NOT NULL")).isEqualTo("9");
    }

    @Test
    void negationMatchesNoNullEvenInAFileOfNulls() {
        create("(k INT, b INT)", "", "(1, 1), (2, NULL)", "(3, NULL)");

        assertThat(keysWhere("b <> 1")).isEmpty();
        assertThat(keysWhere("b NOT IN (2, NULL)")).isEmpty();
        assertThat(keysWhere("b IS DISTINCT FROM 1")).isEqualTo("2; 3");
    }

    @Test
    void bytesAreUnsignedInKeysAndBounds() {
        create(
                "(k BYTES PRIMARY KEY)",
                ", 'metadata.stats-mode' = 'full'",
                "(unhex('F0')), (unhex('10'))",
                "(unhex('F0'))");

        assertThat(sql.text("FROM t")).isEqualTo("0x10; 0xf0");
        assertThat(keysWhere("k > unhex('7F')")).isEqualTo("0xf0");
        assertThat(keysWhere("k < unhex('7F')")).isEqualTo("0x10");
    }

    @Test
    void aTimeBefore1970KeepsItsFractionAndItsDay() {
        create("(ts TIMESTAMP(3))", "", "('1969-12-31 23:59:58.5')");

        assertThat(sql.text("SELECT ts, ts::DATE FROM t")).isEqualTo("1969-12-31T23:59:58.500, 1969-12-31");
    }

    @Test
    void timestampsWrittenInOneZoneReadInAnother() {
        TimeZone original = TimeZone.getDefault();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("Asia/Shanghai"));
            create(
                    "(wall TIMESTAMP, moment TIMESTAMP_LTZ)",
                    "",
                    "('2024-05-01 12:00:00', '2024-05-01 12:00:00+08:00')");
            TimeZone.setDefault(TimeZone.getTimeZone("UTC"));

            assertThat(sql.text("FROM t WHERE wall = '2024-05-01 12:00:00' AND moment = '2024-05-01 04:00:00Z'"))
                    .isEqualTo("2024-05-01T12:00, 2024-05-01T04:00:00Z");
        } finally {
            TimeZone.setDefault(original);
        }
    }

    @Test
    void typedPartitionsAreListedFilteredAndDropped() {
        create(
                "(k INT, ts TIMESTAMP(3), day DATE) PARTITIONED BY (ts, day)",
                "",
                "(1, '2024-01-02 08:15:00', '2024-01-02'), (2, '2024-01-02 08:15:01', NULL)");

        assertThat(sql.text("SHOW PARTITIONS t")).isEqualTo("2024-01-02T08:15, 2024-01-02; 2024-01-02T08:15:01, null");
        assertThat(keysWhere("ts = '2024-01-02 08:15:00'")).isEqualTo("1");
        assertThat(keysWhere("day IS NULL")).isEqualTo("2");
        sql.run("ALTER TABLE t DROP PARTITION (day = NULL)");
        assertThat(keysWhere("true")).isEqualTo("1");
    }
}
