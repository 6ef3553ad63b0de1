package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.catalog.Catalog;
import io.tarn.data.Batch;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DuckDB's and Spark's own readers take the files of Tarn's format tables. */
final class OtherReadersTest {
    private static final List<String> FORMATS = List.of("parquet", "orc", "csv", "json", "text");
    private static final RowType COLUMNS = RowType.of(
            Field.of("id", DataTypes.BIGINT),
            Field.of("day", DataTypes.DATE),
            Field.of("v", DataTypes.STRING),
            Field.of("n", DataTypes.decimal(9, 2)),
            Field.of("born", DataTypes.DATE));
    private static final List<List<Object>> ROWS = IntStream.range(0, 300)
            .mapToObj(i -> row(
                    i * 1000L,
                    LocalDate.of(2024, 2, 28).plusDays(i % 3),
                    "a, \"b\" " + i,
                    i % 7 == 0 ? null : BigDecimal.valueOf(i, 2),
                    LocalDate.ofEpochDay(i)))
            .toList();

    @TempDir
    static Path directory;

    @BeforeAll
    static void write() {
        try (Catalog catalog = TableFixtures.catalog(directory.resolve("warehouse"))) {
            for (String format : FORMATS) {
                Batch rows = Rows.batch(COLUMNS, ROWS).select(columnsOf(format));
                catalog.createTable(
                                TableName.parse(format),
                                TableDefinition.of(rows.type())
                                        .partitionedBy("day")
                                        .withOptions(Map.of(
                                                "type",
                                                "format-table",
                                                "file.format",
                                                format,
                                                "path",
                                                directory.resolve(format).toString())))
                        .write(rows);
            }
        }
    }

    private static int[] columnsOf(String format) {
        return format.equals("text")
                ? new int[] {1, 2}
                : IntStream.range(0, COLUMNS.size()).toArray();
    }

    private static List<String> expected(String format) {
        return ROWS.stream()
                .map(row -> IntStream.of(columnsOf(format))
                        .mapToObj(i -> String.valueOf(row.get(i)))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    /** DuckDB has no reader of ORC. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "parquet; id, day, v, n, born FROM read_parquet(?)",
                "csv; id, day, v, n::DECIMAL(9, 2), born FROM read_csv(?, header = false, escape = '\\', names = ['id', 'v', 'n', 'born'])",
                "json; id, day, v, n, born FROM read_json(?)",
                "text; day, column0 FROM read_csv(?, header = false, delim = '\t', quote = '')"
            })
    void duckDb(String format, String query) throws SQLException {
        Properties offline = new Properties();
        offline.put("autoinstall_known_extensions", "false");
        List<String> found = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", offline);
                PreparedStatement statement = connection.prepareStatement("SELECT " + query)) {
            statement.setString(1, directory.resolve(format) + "/*/*");
            ResultSet rows = statement.executeQuery();
            while (rows.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= columnsOf(format).length; i++) {
                    row.add(rows.getString(i));
                }
                found.add(row.toString());
            }
        }
        assertThat(found).containsExactlyInAnyOrderElementsOf(expected(format));
    }

    @Test
    void spark() throws IOException, InterruptedException {
        Path root = Path.of(System.getProperty("tarn.root"), "compat");
        Path log = directory.resolve("spark.log");
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx768m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
                "-cp",
                Files.readString(root.resolve("target/spark-class-path")),
                root.resolve("src/test/resources/SparkReads.java").toString(),
                directory.toString());
        builder.environment().putAll(Map.of("SPARK_LOCAL_IP", "127.0.0.1", "AWS_EC2_METADATA_DISABLED", "true"));
        Process spark = builder.directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(spark.waitFor(10, TimeUnit.MINUTES) && spark.exitValue() == 0)
                    .as(Files.readString(log))
                    .isTrue();
        } finally {
            spark.destroyForcibly();
        }
        for (String format : FORMATS) {
            assertThat(Files.readAllLines(directory.resolve(format + ".rows")))
                    .as(format)
                    .containsExactlyInAnyOrderElementsOf(expected(format));
        }
    }
}
