package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InsertTest {
    private TestSql sql;

    @BeforeEach
    void open(@TempDir Path warehouse) {
        sql = new TestSql(warehouse);
    }

    @Test
    void largeValuesOfEveryShapeArriveWhole() {
        String rows = """
                SELECT i, repeat(i::VARCHAR, CASE WHEN i < 40 THEN 500000 ELSE 1 END) s,
                  CASE WHEN i % 3 > 0 THEN [i::VARCHAR, NULL] END a, []::INT[] e, MAP {i: [i]} m,
                  CASE WHEN i % 5 > 0 THEN {'x': i, 'y': i % 2 = 0} END r, i::DECIMAL(30, 2) d
                FROM range(3000) r(i)""";
        sql.run("CREATE TABLE t AS " + rows);

        assertThat(sql.text("SELECT count(*), (SELECT count(*) FROM (FROM t EXCEPT ALL " + rows + ")) FROM t"))
                .isEqualTo("3000, 0");
    }

    @Test
    void theLaterRowOfAKeyWinsInOneCommit() {
        sql.run("CREATE TABLE t (k INT PRIMARY KEY, v BIGINT); INSERT INTO t VALUES (1, 1), (2, 1 + 1), (1, 3)");
        assertThat(sql.text("FROM t ORDER BY k")).isEqualTo("1, 3; 2, 2");
        assertThat(sql.catalog.table("t").latestSnapshot().orElseThrow().id()).isOne();

        sql.run("INSERT INTO t SELECT i % 3, i FROM range(300000) r(i)");
        assertThat(sql.message).isEqualTo("Inserted 300,000 rows into default.t.");
        assertThat(sql.text("FROM t ORDER BY k")).isEqualTo("0, 299997; 1, 299998; 2, 299999");
    }

    @Test
    void eachCellOfValuesKeepsItsOwnType() {
        sql.run("""
                CREATE TABLE t (n BIGINT, d DECIMAL(38, 30), s STRING, at TIMESTAMP(9));
                INSERT INTO t (VALUES
                  (9007199254740993, 0.123456789012345678901234567891, '007', TIMESTAMP '2020-01-01 00:00:00.123456789'),
                  (1e0, 12345678, 1.50, DATE '2020-01-02'),
                  (9007199254740992 + 1, -.5, upper('a'), NULL),
                  (sqrt(4), (SELECT 2), true, DEFAULT))""");
        assertThat(sql.text("SELECT n, rtrim(d::VARCHAR, '0'), s, \"at\" FROM t"))
                .isEqualTo("9007199254740993, 0.123456789012345678901234567891, 007, 2020-01-01T00:00:00.123456789; "
                        + "1, 12345678., 1.50, 2020-01-02T00:00; 9007199254740993, -0.5, A, null; 2, 2., true, null");
    }

    @Test
    void nestedValuesAndManyExpressionsAreConverted() {
        sql.run("""
                CREATE TABLE t (a ARRAY<TINYINT>, m MAP<STRING, DOUBLE>, s MULTISET<STRING>, r ROW<x INT, y STRING>, b BYTES);
                INSERT INTO t VALUES (ARRAY[1, NULL], MAP {'k': 0.5}, MAP {'e': 2}, ROW(1, 'a'), x'00ff'),
                  ([], MAP {}, NULL, {'y': 'b', 'x': 2}, NULL)""");
        assertThat(sql.text("FROM t"))
                .isEqualTo("[1, null], {k=0.5}, {e=2}, [1, a], 0x00ff; [], {}, null, [2, b], null");

        String rows =
                IntStream.range(0, 1200).mapToObj(i -> "([" + i % 100 + "])").collect(Collectors.joining(","));
        assertThat(sql.text("INSERT OVERWRITE t (a) VALUES " + rows + "; SELECT sum(a[1]), last(a) FROM t"))
                .isEqualTo("59400, [99]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            VALUES (1, 'a', 1), (2.5, 'b', 1)                    | Line 1, column 36: Row 2, column k: '2.5' does not fit INT
            VALUES (1, 'abcd', 1)                                | Row 1, column s: 'abcd' does not fit VARCHAR(3)
            VALUES (1, 'a', 1), (2, 'b', 0.1 + 0.001)            | Row 2, column d: '0.101' does not fit DECIMAL(4, 2)
            VALUES (1, 'a', 1), (NULL, 'b', 1)                   | Row 2, column k
            VALUES (1, 'a', 1), (2, 'b')                         | Row 2 has 2 values, but these columns need one each: k, s, d.
            VALUES ([1], 'a', 1)                                 | Row 1, column k: ARRAY<INT> cannot be converted to INT
            VALUES (unnest([1, 2]), 'a', 1)                      | must be one value
            SELECT i * 100000, 'a', 1 FROM range(30000) r(i)     | Row 21476, column k: '2147500000' does not fit INT
            SELECT 1                                             | The query has 1 value
            (s) VALUES ('a')                                     | The column 'k' is missing
            (k, K) VALUES (1, 2)                                 | The column 'k' is given twice.
            (k, ss) VALUES (1, 2)                                | Line 1, column 19: There is no column 'ss'. Did you mean 's'?
            PARTITION (k = 1) VALUES ('a', 1)                    | default.t is not partitioned by 'k'.
            """)
    void aBadRowNamesItsPlaceAndCommitsNothing(String rest, String message) {
        sql.run("CREATE TABLE t (k INT PRIMARY KEY, s VARCHAR(3), d DECIMAL(4, 2))");
        assertThat(sql.error("INSERT INTO t " + rest)).contains(message);
        assertThat(sql.catalog.table("t").latestSnapshot()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", PRIMARY KEY (p, q, v)"})
    void overwriteIsDynamicUnlessTheTableSaysOtherwise(String key) {
        String all = "SELECT string_agg(concat(p, q, v), ' ' ORDER BY v) FROM ";
        String definition = " (p STRING, v INT, q STRING" + key + ") PARTITIONED BY (p, q)";
        sql.run("CREATE TABLE d" + definition + "; CREATE TABLE s" + definition
                + " WITH ('dynamic-partition-overwrite' = 'false');"
                + "INSERT INTO d VALUES ('a', 1, 'x'), ('a', 2, 'y'), ('b', 3, 'x'); INSERT INTO s FROM d");

        assertThat(sql.text("INSERT OVERWRITE d PARTITION (p = 'a') VALUES (4, 'x');" + all + "d"))
                .isEqualTo("ay2 bx3 ax4");
        assertThat(sql.text("INSERT OVERWRITE s PARTITION (p = 'a') VALUES (4, 'x');" + all + "s"))
                .isEqualTo("bx3 ax4");
        assertThat(sql.text("INSERT OVERWRITE d FROM d WHERE false;" + all + "d"))
                .isEqualTo("ay2 bx3 ax4");
        assertThat(sql.text("INSERT OVERWRITE s FROM s WHERE p = 'b';" + all + "s"))
                .isEqualTo("bx3");
    }

    @Test
    void aTableCanBeReadWhileItIsWritten() {
        assertThat(sql.text("CREATE TABLE t AS FROM range(50000); INSERT INTO t FROM t; SELECT count(*) FROM t"))
                .isEqualTo("100000");
        assertThat(sql.text("INSERT OVERWRITE t SELECT count(*) FROM t; FROM t"))
                .isEqualTo("100000");
        assertThat(sql.text("INSERT OVERWRITE t FROM t WHERE false; FROM t")).isEmpty();
    }
}
