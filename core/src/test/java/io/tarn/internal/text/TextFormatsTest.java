package io.tarn.internal.text;

import static io.tarn.testing.Rows.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.Batch;
import io.tarn.data.VectorBuilder;
import io.tarn.error.TarnException;
import io.tarn.internal.datafile.FileFormats;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.WriteRequest;
import io.tarn.internal.textform.Spelling;
import io.tarn.internal.textform.TextBuffer;
import io.tarn.internal.textform.TextFormatter;
import io.tarn.internal.textform.TextParser;
import io.tarn.storage.ByteRange;
import io.tarn.storage.InputFile;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

final class TextFormatsTest {
    private static final long SEED = 34;
    private static final RowType FRUIT = RowType.of(
            Field.of("id", DataTypes.INT), Field.of("name", DataTypes.STRING), Field.of("price", DataTypes.DOUBLE));
    private static final RowType TEXTS = RowType.of(Field.of("a", DataTypes.STRING), Field.of("b", DataTypes.STRING));
    private static final RowType LINES = TEXTS.select(List.of("a"));

    @TempDir
    Path directory;

    private final Storage storage = new LocalStorage();
    private int files;

    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "bzip2", "deflate", "snappy", "lz4", "zstd"})
    void everyTypeComesBackUnderEveryCodec(String codec) {
        for (String name : List.of("csv", "json")) {
            Map<String, String> options =
                    options(name, "compression", codec, "tarn.csv.multiline", "true", "header", "true");
            RowType type = typesOf(options);
            List<List<Object>> rows = new RandomData(SEED).rows(type, codec.equals("bzip2") ? 50 : 700);
            Location file = write(options, type, rows);

            assertThat(Rows.comparable(readInRanges(options, type, file, 100_000)))
                    .isEqualTo(Rows.comparable(rows));
            byte[] whole = storage.read(file);
            storage.replace(file, Arrays.copyOf(whole, whole.length - 9));
            if (!codec.equals("none")) {
                assertThatThrownBy(() -> read(options, type, file)).hasMessageContaining("cannot be decompressed");
            }
        }
    }

    @Test
    void escapesComeBackAsWritten() {
        Map<String, String> options = options("csv", "csv.null-literal", "NA");
        List<List<Object>> rows = List.of(row("C:\\tmp\\", "a,b\\"), row("say \"hi\"", "NA"), row(null, ""));
        Location file = write(options, TEXTS, rows);

        assertThat(new String(storage.read(file), UTF_8))
                .isEqualTo("\"C:\\\\tmp\\\\\",\"a,b\\\\\"\n\"say \\\"hi\\\"\",\"NA\"\nNA,\"\"\n");
        assertThat(read(options, TEXTS, file)).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json"})
    void duckDbReadsTheFiles(String format) throws SQLException {
        List<List<Object>> rows =
                List.of(row(1, "C:\\tmp\\", 0.5), row(-2, "say \"hi\",\nthen go", 1e300), row(null, "", null));
        Location file = write(options(format, "tarn.csv.multiline", "true", "compression", "gzip"), FRUIT, rows);
        String dialect = format.equals("csv") ? ", header = false, escape = '\\', allow_quoted_nulls = false" : "";
        List<List<Object>> read = new ArrayList<>();
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duckDb.createStatement();
                ResultSet found = sql.executeQuery("FROM read_" + format + "('" + file
                        + "', columns = {id: 'INT', name: 'TEXT', price: 'DOUBLE'}" + dialect + ")")) {
            while (found.next()) {
                read.add(row(found.getObject(1), found.getObject(2), found.getObject(3)));
            }
        }

        assertThat(read).isEqualTo(rows);
    }

    @Test
    void readsWhatOtherProgramsWrite() {
        assertThat(read(options("csv", "nullvalue", "\\N"), TEXTS, file("\uFEFFC:\\tmp,\\N\r\n\r\n\"a\"\"\nb\",\r\n")))
                .containsExactly(row("C:\\tmp", null), row("a\"\nb", ""));
        assertThat(
                        read(
                                options("json"),
                                FRUIT,
                                file(
                                        "{ \"x\": [{}], \"price\": 1e1, \"name\": \"\\u00e9\\ud83d\\ude00\" }\n\n{\"id\":7,\"name\":{\"a\":1}}")))
                .containsExactly(row(null, "é😀", 10.0), row(7, "{\"a\":1}", null));
    }

    @Test
    void writesALineBreakOnlyWhereThatIsSafeOrAskedFor() {
        assertThatThrownBy(() -> write(options("csv"), TEXTS, List.of(row("a", "b\nc"))))
                .hasMessageContainingAll("column b", "tarn.csv.multiline=true");
        assertThatThrownBy(() -> write(options("text"), LINES, List.of(row("b\rc"))))
                .hasMessageContaining("holds the line delimiter");
        assertThatThrownBy(() -> write(options("text", "lineSep", "||"), LINES, List.of(row("b|"))))
                .hasMessageContaining("holds the line delimiter");
    }

    static List<Map<String, String>> dialects() {
        return List.of(
                options("csv", "tarn.csv.multiline", "true"),
                options("csv", "tarn.csv.multiline", "true", "header", "true", "lineSep", "\r\n", "mode", "permissive"),
                options("csv", "tarn.csv.multiline", "true", "sep", "§", "quote", "'", "escape", "'", "nullvalue", "a"),
                options("csv", "tarn.csv.multiline", "true", "delimiter", " ", "lineSep", "||"),
                options("json"),
                options("json", "lineSep", "\r\n"));
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void splittingAtAnyByteYieldsEachRowOnce(Map<String, String> options) {
        Random random = new Random(SEED);
        for (int round = 0; round < 25; round++) {
            List<List<Object>> rows = Stream.generate(() -> row(noise(random), noise(random)))
                    .limit(8)
                    .toList();
            Location file = write(options, TEXTS, rows);

            assertThat(readInRanges(options, TEXTS, file, 1))
                    .as("round %d", round)
                    .isEqualTo(rows);
        }
    }

    @Test
    void splitsWithinAValueThatLooksLikeManyRows() {
        Map<String, String> options = options("csv", "tarn.csv.multiline", "true");
        List<List<Object>> rows = List.of(row("a", "b"), row("x,y\n".repeat(100_000), "c"), row("d", "e"));

        assertThat(readInRanges(options, TEXTS, write(options, TEXTS, rows), 70_001))
                .isEqualTo(rows);
    }

    @Test
    void textKeepsEmptyLinesAndGivesNullBackEmpty() {
        Location file = write(options("text"), LINES, List.of(row("a,\"b"), row((Object) null), row("é")));

        assertThat(readInRanges(options("text"), LINES, file, 1)).containsExactly(row("a,\"b"), row(""), row("é"));
    }

    @Test
    void aBadCellIsAnErrorUnlessTheTableIsLenient() {
        Location csv = file("1,fig,1.5\noops,pear,2.5\n3,plum\n");
        Location json = file("{\"id\":1}\n{\"id\":\"oops\",\"name\":\"pear\"}\n{\"id\":\n[]\n");

        assertThatThrownBy(() -> read(options("csv"), FRUIT, file("1,fig,1.5\noops,pear,2.5\n")))
                .hasMessageContaining(", line 2, column id: 'oops' does not fit INT");
        assertThatThrownBy(() -> read(options("csv"), FRUIT, csv))
                .hasMessageStartingWith(csv + ", line 3, column price: the row has 2 fields, not 3");
        assertThat(read(options("csv", "mode", "PERMISSIVE"), FRUIT, csv))
                .containsExactly(row(1, "fig", 1.5), row(null, "pear", 2.5), row(3, "plum", null));
        assertThat(read(options("csv", "csv.mode", "dropmalformed"), FRUIT, csv, "name"))
                .containsExactly(row("fig"), row("plum"));
        assertThatThrownBy(() -> read(options("json"), FRUIT, file("{\"id\":1}\n{\"id\":\"oops\"}\n")))
                .hasMessageContaining(", line 2, column id: 'oops' does not fit INT");
        assertThatThrownBy(() -> read(options("json"), FRUIT, json))
                .hasMessageStartingWith(json + ", line 3, column id: the JSON needs a value where it ends");
        assertThat(read(options("json", "json.ignore-parse-errors", "true"), FRUIT, json))
                .containsExactly(row(1, null, null), row(null, "pear", null));
    }

    @Test
    void aProjectionDoesNotParseOtherColumns() {
        assertThat(read(options("csv"), FRUIT, file("oops,pear,2.5\n"), "price", "name"))
                .containsExactly(row(2.5, "pear"));
        assertThat(read(options("json"), FRUIT, file("{\"id\":\"oops\",\"price\":2}"), "price"))
                .containsExactly(row(2.0));
    }

    @Test
    void refusesTypesAndOptionsThatAFormatCannotCarry() {
        RowType bag = RowType.of(Field.of("bag", DataTypes.array(DataTypes.multiset(DataTypes.INT))));

        assertThatThrownBy(() -> write(options("json"), bag, List.of()))
                .hasMessageContainingAll("bag", "JSON has no MULTISET");
        assertThatThrownBy(() -> write(options("csv"), bag, List.of()))
                .hasMessageContainingAll("bag", "no nested values");
        assertThatThrownBy(() -> write(options("text"), TEXTS, List.of())).hasMessageContaining("one STRING column");
        assertThatThrownBy(() -> write(options("csv", "sep", "ab"), TEXTS, List.of()))
                .hasMessageContaining("'sep' cannot be 'ab'");
        assertThatThrownBy(() -> write(options("csv", "sep", "\""), TEXTS, List.of()))
                .hasMessageContaining("must differ");
        assertThatThrownBy(() -> write(options("csv", "nullvalue", "a,b"), TEXTS, List.of()))
                .hasMessageContaining("needs no quotes");
    }

    @Test
    void aLocalZonedTimeSurvivesTheHourThatClocksRepeat() {
        Spelling berlin = new Spelling(true, ZoneId.of("Europe/Berlin"));
        RowType type = RowType.of(Field.of("t", DataTypes.timestampLtz(3)));
        Batch times = Rows.batch(
                type, List.of(row(Instant.parse("2025-10-26T00:30:00Z")), row(Instant.parse("2025-10-26T01:30:00Z"))));
        VectorBuilder parsed = VectorBuilder.of(type.typeAt(0));
        List<String> texts = new ArrayList<>();
        for (int row = 0; row < 2; row++) {
            TextBuffer text = new TextBuffer();
            new TextFormatter(type.typeAt(0), berlin).append(times.column(0), row, text);
            TextParser.of(type.typeAt(0), berlin).add(text.bytes(), 0, text.size(), parsed);
            texts.add(text.toString());
        }

        assertThat(texts).containsExactly("2025-10-26 02:30:00.000", "2025-10-26 01:30:00.000Z");
        assertThat(new Batch(type, 2, List.of(parsed.build())).rows()).isEqualTo(times.rows());
    }

    @Test
    @Timeout(60)
    void damagedFilesGiveAClearErrorOrTheSameRowsHoweverTheyAreSplit() {
        Random random = new Random(SEED);
        for (Map<String, String> options : List.of(
                options("csv", "tarn.csv.multiline", "true"),
                options("csv", "tarn.csv.multiline", "true", "mode", "permissive"),
                options("json"),
                options("json", "json.ignore-parse-errors", "true"),
                options("json", "compression", "snappy"),
                options("json", "compression", "lz4"))) {
            RowType type = typesOf(options);
            Location file = write(options, type, new RandomData(SEED).rows(type, 4));
            byte[] sound = storage.read(file);
            for (int round = 0; round < Integer.getInteger("tarn.seeds", 200); round++) {
                byte[] damaged =
                        Arrays.copyOf(sound, round % 10 == 0 ? 1 + random.nextInt(sound.length) : sound.length);
                damaged[random.nextInt(damaged.length)] =
                        (byte) (random.nextBoolean() ? random.nextInt() : "\",\\\n{[]}:".charAt(random.nextInt(9)));
                storage.replace(file, damaged);

                assertThat(outcome(options, type, file, 50 + random.nextInt(500)))
                        .as("%s, round %d", options, round)
                        .isEqualTo(outcome(options, type, file, sound.length));
            }
        }
        assertThatThrownBy(() -> read(options("json"), FRUIT, file("{\"x\":" + "[".repeat(100_000))))
                .hasMessageContaining("nested more than 100 deep");
        assertThatThrownBy(() -> read(options("text"), LINES, file("x".repeat(Chunks.MAX_ROW_BYTES + 1))))
                .hasMessageContaining("line 1: the row exceeds");
    }

    private Object outcome(Map<String, String> options, RowType type, Location file, int rangeBytes) {
        try {
            return Rows.comparable(readInRanges(options, type, file, rangeBytes));
        } catch (TarnException e) {
            assertThat(e).hasMessageContaining(file.name());
            return "refused";
        }
    }

    private static String noise(Random random) {
        String alphabet = "aé§,'\"\"\n\n\r\\ |";
        return random.nextInt(8) == 0
                ? null
                : random.ints(random.nextInt(5), 0, alphabet.length())
                        .mapToObj(i -> alphabet.substring(i, i + 1))
                        .collect(Collectors.joining());
    }

    private static RowType typesOf(Map<String, String> options) {
        FileFormat format = FileFormats.ofFormatTable(options);
        return RowType.of(RandomData.allTypes().fields().stream()
                .filter(field -> format.objectionTo(field).isEmpty())
                .toList());
    }

    private static Map<String, String> options(String format, String... keysAndValues) {
        Map<String, String> options = new HashMap<>(Map.of("file.format", format));
        for (int i = 0; i < keysAndValues.length; i += 2) {
            options.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return options;
    }

    private Location file(String text) {
        Location file = Location.of(directory).child("file-" + files++);
        storage.replace(file, text.getBytes(UTF_8));
        return file;
    }

    private Location write(Map<String, String> options, RowType type, List<List<Object>> rows) {
        FileFormat format = FileFormats.ofFormatTable(options);
        Location file = Location.of(directory).child("data-" + files++ + format.suffix());
        try (FileWriter writer = format.write(storage.create(file), WriteRequest.of(type, options))) {
            writer.write(Rows.batch(type, rows));
            assertThat(writer.finish().rowCount()).isEqualTo(rows.size());
        }
        return file;
    }

    private List<List<Object>> read(Map<String, String> options, RowType type, Location file, String... columns) {
        InputFile input = storage.open(file);
        ReadRequest request = ReadRequest.of(columns.length == 0 ? type : type.select(List.of(columns)));
        return Rows.readAll(
                FileFormats.ofFormatTable(options).read(input, type, new ByteRange(0, input.sizeBytes()), request));
    }

    private List<List<Object>> readInRanges(Map<String, String> options, RowType type, Location file, int rangeBytes) {
        FileFormat format = FileFormats.ofFormatTable(options);
        List<List<Object>> rows = new ArrayList<>();
        for (int from = 0, size = storage.read(file).length; from < size; from += rangeBytes) {
            rows.addAll(Rows.readAll(format.read(
                    storage.open(file),
                    type,
                    new ByteRange(from, rangeBytes),
                    new ReadRequest(type, Filter.ALL, 100))));
        }
        return rows;
    }
}
