package io.tarn.compat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.BatchBuilder;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import io.tarn.testing.flink.FlinkProcess;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tarn's packaged connector and Paimon's, each in its own Spark 4.0 and time zone, on one warehouse. */
final class SparkAgreementIT {
    private static final Path ROOT = Path.of(System.getProperty("tarn.root"));
    private static final String WEST = "America/St_Johns";
    private static final String EAST = "Asia/Kathmandu";
    private static final Instant INSTANT = Instant.parse("2024-03-10T06:00:00.123456Z");
    private static final LocalDateTime LOCAL = LocalDateTime.parse("2024-03-10T02:30:00.654321");

    /** A value of every type but MULTISET, which Paimon's Spark connector cannot read. The
     * local time does not exist in the west, and nothing is finer than Spark's microseconds. */
    private static final List<Map.Entry<DataType, Object>> VALUES = List.of(
            Map.entry(DataTypes.timestamp(6), LOCAL),
            Map.entry(DataTypes.timestampLtz(6), INSTANT),
            Map.entry(DataTypes.timestamp(3), LocalDateTime.parse("1969-12-31T23:59:59.999")),
            Map.entry(DataTypes.timestamp(9), LOCAL),
            Map.entry(DataTypes.timestampLtz(3), Instant.ofEpochMilli(-1)),
            Map.entry(DataTypes.DATE, LocalDate.of(1900, 2, 28)),
            Map.entry(DataTypes.time(3), LocalTime.of(23, 59, 59)),
            Map.entry(DataTypes.BOOLEAN, true),
            Map.entry(DataTypes.TINYINT, Byte.MIN_VALUE),
            Map.entry(DataTypes.SMALLINT, Short.MAX_VALUE),
            Map.entry(DataTypes.BIGINT, Long.MIN_VALUE),
            Map.entry(DataTypes.FLOAT, Float.MIN_VALUE),
            Map.entry(DataTypes.DOUBLE, Double.NaN),
            Map.entry(DataTypes.decimal(10, 2), new BigDecimal("-12345678.91")),
            Map.entry(DataTypes.decimal(38, 10), new BigDecimal("1234567890123456789012345678.0123456789")),
            Map.entry(DataTypes.character(3), "abc"),
            Map.entry(DataTypes.varchar(5), "żółw"),
            Map.entry(DataTypes.STRING, "🐢 '\"\\"),
            Map.entry(DataTypes.binary(2), new byte[] {0, -1}),
            Map.entry(DataTypes.BYTES, new byte[] {-128}),
            Map.entry(DataTypes.array(DataTypes.timestampLtz(6)), Arrays.asList(INSTANT, null)),
            Map.entry(DataTypes.map(DataTypes.STRING, DataTypes.array(DataTypes.INT)), Map.of("k", List.of(1))),
            Map.entry(
                    DataTypes.row(Field.of("a", DataTypes.DATE), Field.of("b", DataTypes.timestamp(6))),
                    List.of(LocalDate.EPOCH, LOCAL)));

    @TempDir
    static Path directory;

    private static Path warehouse;
    private static SparkProcess tarn;
    private static SparkProcess paimon;

    @BeforeAll
    static void start() throws IOException {
        warehouse = directory.resolve("warehouse");
        tarn = SparkProcess.withTarn(directory.resolve("tarn"), warehouse, WEST);
        paimon = SparkProcess.withPaimon(directory.resolve("paimon"), warehouse, EAST);
    }

    @AfterAll
    static void stop() {
        tarn.close();
        paimon.close();
    }

    /** Each script states its rows, so passing on both means that they agree. */
    @Test
    void theSameScriptsGiveTheSameRows() {
        String scripts = ROOT.resolve("spark/src/test/resources/sql/common").toString();
        CompletableFuture<List<String>> checkedByPaimon = CompletableFuture.supplyAsync(() -> paimon.run(scripts));

        List<String> checked = tarn.run(scripts);

        assertThat(checked).isEqualTo(checkedByPaimon.join()).doesNotContain("0");
    }

    /** Views go through Spark's internals, which differ between its versions. */
    @Test
    void theExtensionAndSparksFileSourceWorkOnTheOldestSpark() {
        for (String script : List.of("views.sql", "engine_files.sql")) {
            assertThat(tarn.run(ROOT.resolve("spark/src/test/resources/sql/tarn")
                            .resolve(script)
                            .toString()))
                    .isNotEmpty()
                    .doesNotContain("0");
        }
    }

    /** Each program copies the row that the one before wrote, and shows two of its times. */
    @Test
    void oneTablePassesThroughEveryProgramWithEveryTypeIntact() throws Exception {
        try (Catalog catalog = Tarn.catalog(Map.of("warehouse", warehouse.toString()));
                FlinkProcess flink = new FlinkProcess(directory.resolve("flink"), "1g", FlinkProcess.connector())) {
            Table table = createWithFirstRow(catalog);
            flink.run("CREATE CATALOG lake WITH ('type' = 'tarn', 'warehouse' = '" + warehouse + "')");
            flink.run("USE CATALOG lake");
            int id = 0;
            for (String zone : List.of(WEST, EAST)) {
                String[] times = {
                    "2024-03-10 02:30:00.654321",
                    DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS").format(INSTANT.atZone(ZoneId.of(zone)))
                };
                tarn.run("SET TIME ZONE '" + zone + "'");
                paimon.run("SET TIME ZONE '" + zone + "'");
                flink.run("SET 'table.local-time-zone' = '" + zone + "'");

                copy(tarn::run, "lake.shop.t", id++, times);
                copy(flink::run, "shop.t", id++, times);
                copy(sql -> commandLine(zone, sql), "shop.t", id++, new String[] {
                    times[0], "2024-03-10 06:00:00.123456+00"
                });
                copy(paimon::run, "lake.shop.t", id++, times);
            }

            List<List<Object>> expected =
                    IntStream.rangeClosed(0, id).mapToObj(SparkAgreementIT::row).toList();
            assertThat(table.newScan().read().toRows())
                    .map(SparkAgreementIT::text)
                    .containsExactlyInAnyOrderElementsOf(
                            expected.stream().map(SparkAgreementIT::text).toList());
        }
    }

    private static Table createWithFirstRow(Catalog catalog) {
        List<Field> columns = new ArrayList<>(List.of(Field.of("id", DataTypes.INT)));
        VALUES.forEach(value -> columns.add(Field.of("c" + columns.size(), value.getKey())));
        catalog.createDatabase("shop");
        Table table = catalog.createTable(
                TableName.parse("shop.t"),
                TableDefinition.of(RowType.of(columns)).withPrimaryKey("id").withOption("bucket", "2"));
        table.write(
                new BatchBuilder(table.schema().columns()).add(row(0).toArray()).build());
        return table;
    }

    private static String text(List<Object> row) {
        return Arrays.deepToString(row.toArray());
    }

    private static List<Object> row(int id) {
        return Stream.concat(Stream.<Object>of(id), VALUES.stream().map(Map.Entry::getValue))
                .toList();
    }

    private static void copy(Function<String, List<String>> program, String table, int id, String[] times) {
        String columns =
                IntStream.rangeClosed(1, VALUES.size()).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
        String source = " FROM " + table + " WHERE id = " + id;
        var unused = program.apply("INSERT INTO " + table + " SELECT id + 1, " + columns + source);
        assertThat(String.join("\n", program.apply("SELECT CAST(c1 AS STRING), CAST(c2 AS STRING)" + source)))
                .contains(times);
    }

    private static List<String> commandLine(String zone, String sql) {
        ProcessBuilder builder = new ProcessBuilder(
                        ROOT.resolve("tarn").toString(), "-w", warehouse.toString(), "sql", "--format", "csv", sql)
                .redirectErrorStream(true);
        builder.environment().put("TZ", zone);
        try {
            Process process = builder.start();
            List<String> lines = process.inputReader(UTF_8).lines().toList();
            assertThat(process.onExit().join().exitValue()).as("%s", lines).isZero();
            return lines;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
