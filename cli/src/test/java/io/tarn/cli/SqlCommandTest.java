package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.cli.TarnRunner.Outcome;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCommandTest {
    @TempDir
    Path directory;

    private TarnRunner tarn;

    @BeforeEach
    void open() {
        tarn = new TarnRunner(directory.resolve("warehouse"));
    }

    @Test
    void theTourRunsTwiceAndLeavesOtherTablesAlone() {
        Path tour = Path.of(System.getProperty("tarn.root"), "examples", "tour.sql");
        tarn.succeed(
                "sql", "CREATE DATABASE tarn_tour; CREATE TABLE tarn_tour.mine (x INT); CREATE TABLE stations (x INT)");

        String first = tarn.succeed("sql", "-f", tour).out();

        assertThat(first).contains("""
                valley     │ readings │ total_mm │ wettest
                ───────────┼──────────┼──────────┼──────────
                Borrowdale │        3 │    104.6 │ Honister
                Langdale   │        2 │     21.6 │ Blea Tarn
                (2 rows)
                """, """
                2026-03-01 │        3 │    115.7
                2026-03-02 │        3 │      0.0
                """);
        assertThat(tarn.succeed("sql", "-f", tour).out()).isEqualTo(first);
        tarn.succeed("sql", "DESCRIBE tarn_tour.mine; DESCRIBE stations");
    }

    @Test
    void tablesAlignWideTextAndEscapeControlCharacters() {
        assertThat(tarn.succeed(
                                "sql",
                                "FROM (VALUES ('中文', 1), ('NULL', NULL), (NULL, -20), ('a' || chr(10) || chr(27), 3)) v(s, n)")
                        .out())
                .isEqualTo("""
                        s         │    n
                        ──────────┼─────
                        中文      │    1
                        'NULL'    │ NULL
                        NULL      │  -20
                        a\\n\\u001b │    3
                        (4 rows)

                        """);
    }

    @Test
    void longCellsAreCutOnlyOnATerminal() {
        RowType type = RowType.of(Field.of("n", DataTypes.INT), Field.of("s", DataTypes.STRING));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        TablePrinter printer = new TablePrinter(type, new PrintStream(out, true, UTF_8), 30);
        printer.add(Rows.batch(type, List.of(List.of(1, "中".repeat(500)))));
        printer.finish();

        assertThat(out.toString(UTF_8)).contains("1 │ " + "中".repeat(12) + "…\n", "long values are cut");
        assertThat(tarn.succeed("sql", "SELECT repeat('x', 500)").out()).contains("x".repeat(500));
    }

    @Test
    void aLongResultWidensItsColumnsAsItGoes() {
        assertThat(tarn.succeed("sql", "FROM range(2500) r(i)").out())
                .startsWith("  i\n───\n  0\n")
                .contains("999\n\n   i\n────\n1000\n")
                .endsWith("2499\n(2,500 rows)\n\n");
    }

    @Test
    void csvAndJsonLinesKeepEveryDigit() {
        String query =
                "SELECT 1.10 AS d, DATE '2024-02-29' AS day, sum(2) AS n, 'a,\"b' AS s, NULL AS s, [0.5::DOUBLE] AS l";
        assertThat(tarn.succeed("sql", "--format", "csv", query).out())
                .isEqualTo("d,day,n,s,s,l\n1.10,2024-02-29,2,\"a,\"\"b\",,[0.5]\n");
        assertThat(tarn.succeed("sql", "--format", "jsonl", query).out())
                .isEqualTo(
                        "{\"d\":\"1.10\",\"day\":\"2024-02-29\",\"n\":2,\"s\":\"a,\\\"b\",\"s_1\":null,\"l\":[0.5]}\n");
        assertThat(tarn.succeed("sql", "--format", "csv", "SELECT 1 AS x WHERE false")
                        .out())
                .isEqualTo("x\n");
    }

    @Test
    void aScriptStopsAtItsFirstError() throws IOException {
        Path script = Files.writeString(
                directory.resolve("s.sql"), "CREATE TABLE a (x INT);\n  FROM b;\nCREATE TABLE c (x INT)");

        Outcome outcome = tarn.run("sql", "-f", script);

        assertThat(outcome.exitCode()).isOne();
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err())
                .startsWith("Created table default.a.\ntarn: " + script + ", line 2, column 8: There is no table");
        assertThat(tarn.runWithInput("SHOW TABLES", "sql", "--format=csv").out())
                .isEqualTo("table\na\n");
    }

    @Test
    void statementsMayStartWithAComment() {
        assertThat(tarn.succeed("sql", "--format=csv", "-- first\nSELECT 1 AS x")
                        .out())
                .isEqualTo("x\n1\n");
    }

    @Test
    void badArgumentsGetOneLine() throws IOException {
        assertThat(tarn.fail("sql", "-f", directory.resolve("none.sql"))).contains("There is no file", "none.sql");
        assertThat(tarn.fail("sql", "-f", Files.write(directory.resolve("latin.sql"), new byte[] {-23, 32})))
                .contains("not UTF-8");
        assertThat(tarn.run("sql", "SELECT 1", "-f", "x.sql").exitCode()).isEqualTo(2);
        assertThat(tarn.run("sql", "--formt", "csv").exitCode()).isEqualTo(2);
    }

    @Test
    void theShellCompletesKeywordsAndNames() {
        tarn.succeed(
                "sql",
                "CREATE DATABASE shop; CREATE TABLE shop.orders (amount INT, `due day` DATE); CREATE TABLE notes (body STRING)");
        ShellCompleter completer = new ShellCompleter(
                Tarn.catalog(Map.of("warehouse", tarn.warehouse().toString())), () -> "default");

        assertThat(completer.words("sel", "sel"))
                .contains("select", "shop.", "notes")
                .doesNotContain("amount", "body");
        assertThat(completer.words("FROM shop.o", "shop.o")).containsExactly("shop.orders");
        assertThat(completer.words("SELECT o. FROM shop.orders o", "o.")).containsExactly("o.\"due day\"", "o.amount");
    }
}
