package io.tarn.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.sql.parse.Quotes;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The 22 TPC-H queries, as the generator's library spells them, against DuckDB on the same rows. */
final class TpchTest {
    private static final double SCALE = 0.01;
    private static final Map<String, String> KINDS = Map.of(
            "lineitem", ", PRIMARY KEY (l_orderkey, l_linenumber)) WITH ('bucket' = '2')",
            "orders", ", PRIMARY KEY (o_orderkey)) PARTITIONED BY (o_orderstatus)",
            "customer", ") PARTITIONED BY (c_mktsegment) WITH ('file.format' = 'orc')",
            "part", ", PRIMARY KEY (p_partkey)) WITH ('deletion-vectors.enabled' = 'true')",
            "supplier", ") WITH ('file.format' = 'avro')");

    @TempDir
    static Path directory;

    private static TestSql sql;
    private static Oracle oracle;

    @BeforeAll
    static void load() throws IOException, SQLException {
        sql = new TestSql(directory.resolve("warehouse"));
        oracle = new Oracle();
        for (TpchTable<?> table : TpchTable.getTables()) {
            String name = table.getTableName();
            String create = table.getColumns().stream()
                    .map(column -> column.getColumnName() + " " + typeOf(column))
                    .collect(Collectors.joining(", ", "CREATE TABLE " + name + " (", ""));
            String insert = "INSERT INTO " + name + " FROM read_csv("
                    + Quotes.text(generate(table).toString()) + ", delim = '|', header = false, all_varchar = true)";
            sql.run(create + KINDS.getOrDefault(name, ")") + "; " + insert);
            oracle.execute(create + "); " + insert);
        }
        String edits = """
                UPDATE lineitem SET l_discount = 0.06 WHERE l_orderkey % 7 = 0;
                UPDATE part SET p_size = 15 WHERE p_partkey % 11 = 0;
                DELETE FROM orders WHERE o_orderkey % 13 = 0""";
        sql.run(edits);
        oracle.execute(edits);
    }

    private static String typeOf(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case DOUBLE -> "DECIMAL(15, 2)";
            default -> column.getType().getBase().name();
        };
    }

    private static Path generate(TpchTable<?> table) throws IOException {
        List<String> lines = new ArrayList<>();
        for (TpchEntity row : table.createGenerator(SCALE, 1, 1)) {
            lines.add(row.toLine().replaceFirst("\\|$", ""));
        }
        return Files.write(directory.resolve(table.getTableName() + ".tbl"), lines);
    }

    @AfterAll
    static void close() throws SQLException {
        sql.session.close();
        oracle.close();
    }

    static IntStream numbers() {
        return IntStream.rangeClosed(1, 22);
    }

    @ParameterizedTest(name = "query {0}")
    @MethodSource("numbers")
    void agreesWithDuckDb(int number) throws IOException, SQLException {
        List<String> statements;
        try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            statements = List.of(new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .replaceAll("--.*", "")
                    .strip()
                    .split(";"));
        }
        for (String view : statements.subList(0, statements.size() - 1)) {
            sql.run(view);
            oracle.execute(view);
        }
        // The last digit of a floating-point average depends on how DuckDB holds its input.
        String query = "SELECT regexp_replace(line, '([.][0-9]{9})[0-9]+', '\\1', 'g') FROM ("
                + Oracle.asText(statements.get(statements.size() - 1)) + ") t(line)";
        assertThat(sql.run(query)).isNotEmpty().containsExactlyInAnyOrderElementsOf(oracle.rows(query));
    }
}
