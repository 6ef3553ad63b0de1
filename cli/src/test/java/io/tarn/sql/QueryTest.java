package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.sql.engine.Columns;
import io.tarn.sql.parse.Source;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
    @TempDir
    Path directory;

    private TestSql sql;

    @BeforeEach
    void open() {
        sql = new TestSql(directory.resolve("warehouse"));
    }

    @Test
    void everyTypeCrossesBothWays() {
        long seed = 7;
        RowType type = RandomData.allTypes();
        List<List<Object>> rows = new RandomData(seed).rows(type, 9000);
        Table source = sql.create("source", type, rows);
        Table copy = sql.catalog.createTable(TableName.parse("copy"), TableDefinition.of(type));

        sql.run("INSERT INTO copy FROM source");

        List<Object> expected = Rows.comparable(rows);
        assertThat(Rows.comparable(Rows.readAll(copy.newScan().read())))
                .as("seed " + seed)
                .isEqualTo(expected);
        assertThat(Rows.comparable(Rows.readAll(sql.session.where(source.newScan(), type.names(), "true"))))
                .isEqualTo(expected);
    }

    @Test
    void whereGivesExactRowsInTheTablesTypes() {
        sql.run("CREATE TABLE t (id INT NOT NULL, `my name` VARCHAR(5), at TIME);"
                + "INSERT INTO t VALUES (1, 'a', '10:00:00'), (2, 'B', '11:00:00'), (3, 'b', NULL)");
        Scan scan = sql.catalog.table("t").newScan();
        try (BatchReader rows = sql.session.where(scan, List.of("at", "id"), "lower(`my name`) = 'b' -- end")) {
            Batch batch = rows.next();
            assertThat(batch.type()).isEqualTo(scan.outputType().select(List.of("at", "id")));
            assertThat(batch.rows()).containsExactly(Rows.row(LocalTime.of(11, 0), 2), Rows.row(null, 3));
        }
        for (String notOne :
                List.of("", "id = 1) OR (true", "id = 1; DROP TABLE t", "id = 1, true", "true LIMIT 1", "nosuch")) {
            assertThatThrownBy(() -> sql.session.where(scan, List.of("id"), notOne))
                    .isInstanceOf(TarnException.class)
                    .hasMessageStartingWith("The condition, line 1, column ");
        }
    }

    @Test
    void timestampsBeyondSixtyFourBitsOfNanosecondsKeepEveryDigit() {
        sql.run("CREATE TABLE t (id INT, until TIMESTAMP(9));"
                + "INSERT INTO t VALUES (1, '9999-12-31 23:59:59.999999999'), (2, '2020-01-01 00:00:00.000000001');"
                + "INSERT INTO t SELECT id + 2, until FROM t WHERE until > '2021'");

        assertThat(sql.text("SELECT id, until FROM t WHERE id > 1 ORDER BY id"))
                .isEqualTo("2, 2020-01-01 00:00:00.000000001; 3, 9999-12-31 23:59:59.999999999");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            sum(9223372036854775807::BIGINT) * 4           | DECIMAL(38, 0)             | 36893488147419103228
            18446744073709551615::UBIGINT                  | DECIMAL(20, 0)             | 18446744073709551615
            [255::UTINYINT, NULL]                          | ARRAY<SMALLINT>            | [255, null]
            4294967295::UINTEGER                           | BIGINT                     | 4294967295
            INTERVAL 14 MONTH                              | STRING                     | 1 year 2 months
            'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::UUID   | STRING                     | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
            {'a, b': 'x)'::ENUM('x)', 'y'), 'select': 1}   | ROW<`a, b` STRING, `select` INT> | [x), 1]
            (1, 'a')                                       | ROW<`_1` INT, `_2` STRING> | [1, a]
            [1, 2]::INT[2]                                 | ARRAY<INT>                 | [1, 2]
            MAP {'k': 1::HUGEINT}                          | MAP<STRING, DECIMAL(38, 0)> | {k=1}
            TIME '10:00:00.000001'                         | STRING                     | 10:00:00.000001
            TIMETZ '10:00:00+02'                           | STRING                     | 10:00:00+02
            '1969-12-31 23:59:58.5'::TIMESTAMP_MS          | TIMESTAMP(6)               | 1969-12-31T23:59:58.500
            TIMESTAMPTZ '2020-01-01 12:00:00'  | TIMESTAMP(6) WITH LOCAL TIME ZONE      | 2020-01-01T12:00:00Z
            NULL                                           | STRING                     | null
            []                                             | ARRAY<STRING>              | []
            '{"a":1}'::JSON                                | STRING                     | {"a":1}
            union_value(n := 2)                            | STRING                     | 2
            """)
    void resultsOfOtherTypesLoseNothing(String expression, String type, String value) {
        assertThat(sql.text("SELECT " + expression)).isEqualTo(value);
        assertThat(sql.columns.type().typeAt(0)).hasToString(type);
    }

    @Test
    void aPivotGivesTheColumnsThatItFinds() {
        sql.run(
                "CREATE TABLE t (k INT, name STRING, v INT); INSERT INTO t VALUES (1, 'a', 5), (2, 'b', 6), (2, 'a', 7)");
        assertThat(sql.text("PIVOT t ON name USING sum(v) ORDER BY k DESC")).isEqualTo("2, 7, 6; 1, 5, null");
        assertThat(sql.columns.type().names()).containsExactly("k", "a", "b");
        assertThat(sql.text("SELECT 1 AS unknown")).isEqualTo("1");
    }

    @Test
    void resultsThatTarnCannotHoldAreErrors() {
        assertThat(sql.error("SELECT 'infinity'::DATE AS d")).contains("Column d", "infinite");
        assertThat(sql.error("SELECT ['-infinity'::TIMESTAMP]")).contains("infinite");
        assertThat(sql.error("SELECT 170141183460469231731687303715884105727")).contains("DECIMAL(38,0)");
    }

    @Test
    void namesResolveExactlyOrElseIgnoringCase() {
        sql.run(
                "CREATE DATABASE Shop; CREATE DATABASE main; CREATE TABLE shop.`é t` (`a b` INT); CREATE TABLE main.`é t` (x INT);"
                        + "INSERT INTO SHOP.\"É T\" VALUES (1); INSERT INTO main.`é t` VALUES (2)");
        assertThat(sql.text("SELECT '😀', shop.`é t`.`a b`, main.`é t`.x FROM shop.`é t`, /* c */ main . `é t`"))
                .isEqualTo("😀, 1, 2");
        assertThat(sql.text("USE shop; SELECT (SELECT max(`a b`) FROM `é t`), 2 AS x, 3 AS x"))
                .isEqualTo("1, 2, 3");
        assertThat(sql.columns.type().names()).containsExactly("(SELECT max(\"a b\") FROM \"é t\")", "x", "x");

        sql.catalog.createTable(TableName.parse("Shop.AB"), TableDefinition.of(Field.of("x", DataTypes.INT)));
        sql.create("Shop.ab", RowType.of(Field.of("y", DataTypes.INT)), List.of(List.of(5)));
        assertThat(sql.text("SELECT (SELECT count(x) FROM AB), y FROM ab")).isEqualTo("0, 5");
        assertThat(sql.error("FROM Ab")).contains("could mean AB or ab");
    }

    @Test
    void errorsGiveTheirPlaceAndNoInternalNames() {
        sql.run("CREATE TABLE orders (id INT, name STRING); INSERT INTO orders VALUES (1, 'x')");
        assertThat(sql.error("SELECT 1;\nSELECT * FROM ordrs"))
                .isEqualTo("Line 2, column 15: There is no table 'default.ordrs'. Did you mean 'orders'?");
        assertThat(sql.error("FROM `orders` -- é\n  WHERE 'é' = nam"))
                .startsWith("Line 2, column 15: ")
                .contains("\"name\"");
        assertThat(sql.error("SELECT 1 FRM orders"))
                .isEqualTo("Line 1, column 14: Syntax error at or near \"orders\".");
        assertThat(sql.error("SELECT sum(id), name::INT FROM orders GROUP BY name"))
                .startsWith("Line 1, column 21: Could not convert string 'x'");
        assertThat(sql.error("SELECT orders.nosuch FROM orders")).doesNotContain("tarn");
        assertThat(sql.error("SELECT error('late') FROM range(3000000) r(i) WHERE i = 2999999"))
                .endsWith(": late");
        assertThat(sql.error("SELECT " + "1 + ".repeat(20_000) + "1")).contains("nested more than 1,000 deep");
    }

    @Test
    void aDamagedFileIsReportedInTarnsOwnWords() throws IOException {
        sql.run("CREATE TABLE t AS FROM range(100)");
        Path file;
        try (Stream<Path> files = Files.walk(directory)) {
            file = files.filter(path -> path.toString().endsWith(".parquet"))
                    .findFirst()
                    .orElseThrow();
        }
        Files.write(file, new byte[(int) Files.size(file)]);

        for (String query :
                List.of("SELECT sum(range) FROM t", "FROM t", "WITH RECURSIVE r(n) AS (FROM t UNION FROM r) FROM r")) {
            assertThatThrownBy(() -> sql.run(query))
                    .hasMessageStartingWith("Line 1, column 1: Cannot read ")
                    .hasMessageContaining(file.getFileName().toString())
                    .isInstanceOfSatisfying(
                            TarnException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CORRUPT_FILE));
        }
    }

    @Test
    void rowsKeepTheScansOrderAndALimitStopsTheScan() {
        sql.run("CREATE TABLE t PARTITIONED BY (p) AS SELECT i // 20000 AS p, i FROM range(160000) r(i)");
        assertThat(sql.run("FROM t"))
                .isEqualTo(Rows.readAll(sql.catalog.table("t").newScan().read()));
        assertThat(sql.run("FROM t LIMIT 3")).hasSize(3);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("tarn-scan"));
    }

    @Test
    void aStatementSeesOneSnapshotOfEachTable() {
        sql.run("CREATE TABLE t AS SELECT 1 AS x; CREATE TABLE u (x INT)");
        List<Object> counts = new ArrayList<>();
        Batch extra = Rows.batch(sql.catalog.table("t").schema().columns(), List.of(List.of(2)));
        sql.session.execute(
                Source.of("SELECT (SELECT count(*) FROM t), (SELECT sum(x)::BIGINT FROM t), (SELECT count(*) FROM u)"),
                new SqlOutput() {
                    @Override
                    public synchronized void planned(long rows) {
                        sql.catalog.table("t").write(extra);
                        sql.catalog.table("u").write(extra);
                    }

                    @Override
                    public void rows(Columns columns, BatchReader rows) {
                        counts.addAll(rows.toRows().get(0));
                    }

                    @Override
                    public void statementStarts() {}

                    @Override
                    public void document(String title, String text) {}

                    @Override
                    public void message(String message) {}
                });
        assertThat(counts).containsExactly(1L, 1L, 0L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT sum(i) FROM range(1000000000000000) r(i)",
                "FROM range(1000000000000000) r(i) WHERE i < 2000000 OR hash(i) = 1",
                "CREATE TABLE endless AS FROM range(1000000000000000)"
            })
    void anEndlessStatementCanBeCancelled(String statement) {
        CompletableFuture<String> error = CompletableFuture.supplyAsync(() -> sql.error(statement));
        while (!error.isDone()) {
            LockSupport.parkNanos(Duration.ofMillis(700).toNanos());
            sql.session.cancel();
        }
        assertThat(error.join()).contains("cancelled");
        assertThat(sql.text("SHOW TABLES")).isEmpty();
        assertThat(sql.text("SELECT 1")).isEqualTo("1");
    }

    @Test
    void filesCanBeQueriedAndNothingIsFetchedOrSpilledNearby() throws IOException {
        Path csv = Files.writeString(directory.resolve("a.csv"), "x\n4\n");
        assertThat(sql.text("FROM '" + csv + "' a, read_csv('" + csv + "') b")).isEqualTo("4, 4");
        assertThat(
                        sql.text(
                                "SELECT current_setting('autoinstall_known_extensions'), current_setting('autoload_known_extensions')"))
                .isEqualTo("false, false");
        Path spill = Path.of(sql.text("SELECT current_setting('temp_directory')"));
        assertThat(spill.toString()).startsWith(System.getProperty("java.io.tmpdir"));
        assertThat(spill.getParent()).doesNotExist();
    }
}
