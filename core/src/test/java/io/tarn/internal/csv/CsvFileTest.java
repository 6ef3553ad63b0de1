package io.tarn.internal.csv;

import static io.tarn.testing.Rows.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.tarn.error.TarnException;
import io.tarn.internal.text.Chunks;
import io.tarn.storage.InputFile;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.Storage;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

final class CsvFileTest {
    private static final long SEED = 4180;

    @TempDir
    Path directory;

    private InputFile input;

    @AfterEach
    void closeFile() {
        if (input != null) {
            input.close();
        }
    }

    static List<String> spellings() {
        return List.of(
                "id,name\n1,a b\n2,\n3,\"\"\n",
                "id,name\n1,a b\n2,\n3,\"\"",
                "\uFEFF\"id\",name\r\n1,a b\r\n2,\r\n3,\"\"\r\n",
                "id,name\r1,a b\r2,\r3,\"\"\r",
                "\n\nid,name \n\n1,\"a b\"\n\r\n2,\n\"3\",\"\"\n\n\n",
                "id, \"name\"\n1, \"a b\"\n  \n2, \n3,  \"\"\n ",
                "id;name\n1;a b\n2;\n3;\"\"\n",
                "id\tname\n1\ta b\n2\t\n3\t\"\"\n",
                "id|name\n1|a b\n2|\n3|\"\"\n");
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void readsTheSameRowsHoweverTheyWereSaved(String text) {
        for (int chunkBytes = 1; chunkBytes < 20; chunkBytes++) {
            CsvFile file = open(text.getBytes(UTF_8), chunkBytes);

            assertThat(file.columns().names()).containsExactly("id", "name");
            assertThat(read(file, file.columns().children()))
                    .containsExactly(row("1", "a b"), row("2", null), row("3", ""));
        }
    }

    @Test
    void keepsQuotesAndOtherSeparatorsThatAreText() {
        assertThat(readText("size;price (net, EUR)\n5\" disk;1,50\n\"a\"\"\n;b\";2\n"))
                .containsExactly(row("5\" disk", "1,50"), row("a\"\n;b", "2"));
    }

    @ParameterizedTest
    @CsvSource({"1", "20000", "29998"})
    void skipsAnyNumberOfLines(int skipped) {
        String lines = IntStream.range(0, 30_000).mapToObj(i -> i + ",x\r\n").collect(Collectors.joining());
        byte[] text = ("\uFEFF" + lines).getBytes(UTF_8);

        CsvFile named = open(text, 4096, skipping(skipped, 0, List.of("id", "name")));
        assertThat(read(named, named.columns().children()))
                .hasSize(30_000 - skipped)
                .startsWith(row(String.valueOf(skipped), "x"));
        CsvFile headed = open(text, 4096, skipping(skipped, 0, List.of()));
        assertThat(headed.columns().names()).containsExactly(String.valueOf(skipped), "x");
        assertThat(read(headed, headed.columns().children())).hasSize(30_000 - skipped - 1);
    }

    @Test
    void skipsAFooterOfManyChunks() {
        byte[] text = ("id\n1\n2\n" + "note\n\n".repeat(50)).getBytes(UTF_8);

        CsvFile file = open(text, 16, skipping(0, 50, List.of()));

        assertThat(read(file, file.columns().children())).containsExactly(row("1"), row("2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {",\r\n", "\"\",\"\"\n", "  \n"})
    void findsATotalAboveAnyNumberOfEmptyRows(String empty) {
        byte[] text = ("k,n\na,1\nb,2\nTotal,3\n" + empty.repeat(5000)).getBytes(UTF_8);

        assertThatThrownBy(() -> open(text, 4096))
                .hasMessageStartingWith("in.csv, line 4: the last row starts with 'Total'");
        CsvFile file = open(text, 4096, skipping(0, 1, List.of()));
        assertThat(read(file, file.columns().children())).containsExactly(row("a", "1"), row("b", "2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\u001a", "\",\",\n", "\"\"\"\",\n", "\t,\n", "\"never closed"})
    void countsEveryRowThatTheReaderWouldSeeAsPartOfTheFooter(String last) {
        CsvFile file = open(("k,n\r\na,1\r\nb,2\r\n" + last).getBytes(UTF_8), 4096, skipping(0, 1, List.of()));

        assertThat(read(file, file.columns().children())).containsExactly(row("a", "1"), row("b", "2"));
    }

    @Test
    void takesNoLineWithinAValueForATotal() {
        assertThat(readText("k,note\na,x\nb,\"Bill\nTotal,3\"\n")).endsWith(row("b", "Bill\nTotal,3"));
    }

    @Test
    void judgesAHeaderByTheRowsBelowHoweverManyLinesTheyHave() {
        String letter = "Dear all\n".repeat(5000);

        assertThat(readText(",letter\n0,\"" + letter + "\"\n1,x\n")).containsExactly(row("0", letter), row("1", "x"));
        assertThatThrownBy(() -> readText("a@b.org,x\nc@d.org,\"" + letter + "\"\ne@f.org,y\n"))
                .hasMessageContaining("'a@b.org' looks like a value");
    }

    private static CsvHints skipping(int lines, int footerRows, List<String> header) {
        return new CsvHints(
                Optional.empty(),
                Optional.of(lines),
                Optional.empty(),
                Optional.of(footerRows),
                header,
                Set.of(),
                CsvHints.NONE.sniffer());
    }

    @Test
    void readsABlankLineAsNullWhereThereIsOneColumn() {
        assertThat(readText("a\r\n1\r\n\r\n2\r\n")).containsExactly(row("1"), row((Object) null), row("2"));
    }

    static List<Arguments> malformed() {
        return List.of(
                arguments("a,b\n\"x\ny\",2\n3\n", "in.csv, line 4, column b: the row has 1 field, not 2"),
                arguments("a,b\r\n1,2\r\n3,4,5,6\r\n", "in.csv, line 3, column b: the row has 4 fields"),
                arguments(
                        "a,b\n1,2\n3,\"x\n4,5\n",
                        "in.csv, line 3, column b: the quote that opens this field is never closed"),
                arguments("a,b\n1,\"x\"\"", "in.csv, line 2, column b: the quote that opens"),
                arguments("a,b\n\"x\\\"y\",2\n", "in.csv, line 2, column a: text follows the closing quote"),
                arguments("a,b\n1, \"x\"\n", "in.csv, line 2, column b: there is a space before the opening quote"),
                arguments("a,b\n1,2\n3,café\n", "in.csv, line 3, column b: the text is not valid UTF-8"),
                arguments("ÿþa\0,\0b\0", "in.csv is not UTF-8 text"),
                arguments("a,b,a\n", "in.csv, line 1, column 3: the name 'a' is used twice"),
                arguments("\na,,c\n1,2,3\n", "in.csv, line 2, column 2: the column has no name"),
                arguments("1,Ann\n2,Bo\n", "in.csv, line 1, column 1: '1' looks like a value"),
                arguments("Sales\n1;2\n3;4\n", "in.csv, line 2, column 1: '1' looks like a value"),
                arguments("a,b;c\n1,2;3\n", "in.csv, line 1: the separator could be ',' or ';'"),
                arguments("\n\n", "in.csv is empty"),
                arguments("", "in.csv is empty"));
    }

    @ParameterizedTest
    @MethodSource("malformed")
    void namesThePlaceOfAFault(String latin1, String message) {
        for (int chunkBytes : new int[] {1, 5, 1000}) {
            assertThatThrownBy(() -> {
                        CsvFile file = open(latin1.getBytes(StandardCharsets.ISO_8859_1), chunkBytes);
                        read(file, file.columns().children());
                    })
                    .isInstanceOf(TarnException.class)
                    .hasMessageStartingWith(message);
        }
    }

    @Test
    void refusesInputPastItsLimits() {
        String header = IntStream.rangeClosed(0, CsvHeader.MAX_COLUMNS)
                .mapToObj(i -> "c" + i)
                .collect(Collectors.joining(","));
        String unclosed = "a,b\n1,2\n3,\"" + "x,y\n".repeat(Chunks.MAX_ROW_BYTES / 4 + 1);

        assertThatThrownBy(() -> readText(header)).hasMessageContaining("limit of 10000 columns");
        assertThatThrownBy(() -> readText(unclosed))
                .hasMessageStartingWith("in.csv, line 3: the row exceeds the limit of 16 MB");
    }

    @Test
    void refusesACellThatItsTypeWouldChange() {
        List<DataType> types = List.of(DataTypes.STRING, DataTypes.BIGINT);

        assertThatThrownBy(() -> read(open("a,b\n\"x\ny\",1\nz,1.5\n".getBytes(UTF_8), 4), types))
                .hasMessageStartingWith("in.csv, line 4, column b: '1.5' does not fit BIGINT");
        assertThatThrownBy(() -> read(open("a,b\nx,0\nz,02134\n".getBytes(UTF_8), 4), types))
                .hasMessageStartingWith("in.csv, line 3, column b: '02134' would lose its leading zero");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', quoteCharacter = '`', textBlock = """
            1/-20/0/ = BIGINT
            9223372036854775807/-9223372036854775808 = BIGINT
            "1"/"" = BIGINT
            1/"" = STRING
            1/007 = STRING
            1/+1 = STRING
            1/NA = STRING
            1/7E3 = STRING
            1/25. = STRING
            / = STRING
            NaN/inf = STRING
            1/2.5/1e-05/NaN/42.881099700927734 = DOUBLE
            1/12345678901234567890 = DECIMAL(38, 0)
            1/100000000000000000000 = DECIMAL(38, 0)
            0.5/9007199254740993 = DECIMAL(38, 1)
            3.14159265358979323846 = DECIMAL(38, 20)
            1234567890123456789012345678901234567891 = STRING
            true/FALSE = BOOLEAN
            true/1 = STRING
            2024-02-29 = DATE
            2023-02-29 = STRING
            03.04.2026 = DATE
            2024-02-29/2024-02-29T10:00:00.5 = TIMESTAMP(6)
            2024-02-29 10:00:00.123456789 = TIMESTAMP(9)
            2024-02-29 10:00:00Z/2024-02-29 10:00:00+01:00 = TIMESTAMP(6) WITH LOCAL TIME ZONE
            2024-02-29 10:00:00Z/2024-02-29 10:00:00 = STRING
            10:00:00 = TIME(3)
            10:00 = STRING
            """)
    void infersATypeThatHoldsEveryCell(String cells, String type) {
        assertThat(infer("key,value\nk," + cells.replace("/", "\nk,") + "\n").toString())
                .isEqualTo(type);
    }

    @Test
    void asksAboutAPointThatMayGroupThousands() {
        assertThatThrownBy(() -> infer("key;value\nk;1.234\nk;15\n")).hasMessageContaining("--decimal-mark");
        assertThat(infer("key;value\nk;1.234\nk;1.5\n")).isEqualTo(DataTypes.DOUBLE);
        assertThat(infer("key,value\nk,1.234\nk,15\n")).isEqualTo(DataTypes.DOUBLE);
    }

    @ParameterizedTest
    @ValueSource(strings = {" 03/04/2026", "  3-4-2026", "03 04 2026"})
    void asksAboutTheOrderOfADateUnlessItHasPoints(String date) {
        assertThatThrownBy(() -> infer("key,value\nk," + date + "\n")).hasMessageContaining("--date-order");
    }

    @Test
    void takesNoStrayValueInTextAsProofOfANotation() {
        assertThatThrownBy(() -> infer("note;price\nnew;1,250\n2.5;3,500\nold;4,750\n"))
                .hasMessageContaining("--decimal-mark");
        assertThat(infer("weight;price\nn/a;1,250\n2,5;3,500\n1,5;4,750\n")).isEqualTo(DataTypes.DOUBLE);
    }

    @Test
    void assumesNoNotationThatAFewValuesElsewhereContradict() {
        assertThatThrownBy(() -> infer("a\tb\n1,5\t1.234\n2,5\t2.345\nk.A.\t3.456\nk.A.\t4.567\n"))
                .hasMessageContaining("--decimal-mark");
        assertThatThrownBy(() -> infer("a,b\n01.13.2024,01.02.2024\nunknown,03.04.2024\n"))
                .hasMessageContaining("--date-order");
    }

    @Test
    void asksAboutPointsBesideDecimalCommasWhereCommasSeparate() {
        List<DataType> types = List.of(DataTypes.DOUBLE, DataTypes.DOUBLE);

        assertThat(read(open("a,b\n\"1,5\",\"1.234,5\"\n".getBytes(UTF_8), 4), types))
                .containsExactly(row(1.5, 1234.5));
        for (String rows : List.of("1,1.234\n2,\"1,5\"\n", "\"1,5\",1.234\n")) {
            assertThatThrownBy(() -> read(open(("a,b\n" + rows).getBytes(UTF_8), 4), types))
                    .hasMessageStartingWith("in.csv, column b: '1.234' stands beside numbers with a decimal comma");
        }
    }

    @Test
    void infersFromTheLastRowToo() {
        assertThat(infer("key,value\n" + "k,1\n".repeat(500) + "k,02\n")).isEqualTo(DataTypes.STRING);
    }

    @Test
    void readsBackWhatItWroteForEveryType() {
        RowType all = RandomData.allTypes();
        for (RowType type : List.of(all, all.select(List.of("c13")))) {
            List<List<Object>> rows = new RandomData(SEED).rows(type, 1500);

            assertThat(Rows.comparable(read(open(write(type, rows), 5000), type.children())))
                    .as("seed %d", SEED)
                    .isEqualTo(Rows.comparable(rows));
        }
    }

    @Test
    void agreesWithFastCsvInBothDirections() throws IOException {
        Random random = new Random(SEED);
        RowType type = RowType.of(Field.of("a", DataTypes.STRING), Field.of("b;", DataTypes.STRING));
        for (int round = 0; round < 200; round++) {
            List<List<String>> rows = Stream.generate(() -> List.of(noise(random), noise(random)))
                    .limit(20)
                    .toList();
            StringWriter theirs = new StringWriter();
            try (var writer = de.siegmar.fastcsv.writer.CsvWriter.builder()
                    .lineDelimiter(LineDelimiter.CRLF)
                    .build(theirs)) {
                writer.writeRecord("first", "second");
                rows.forEach(writer::writeRecord);
            }
            CsvFile file = open(theirs.toString().getBytes(UTF_8), 1 + random.nextInt(40));
            assertThat(read(file, type.children())).as("seed %d", SEED).isEqualTo(rows);

            try (var reader =
                    de.siegmar.fastcsv.reader.CsvReader.builder().ofCsvRecord(new String(write(type, rows), UTF_8))) {
                assertThat(reader.stream().skip(1).map(CsvRecord::getFields).toList())
                        .as("seed %d", SEED)
                        .isEqualTo(rows);
            }
        }
    }

    @Test
    void anyBytesGiveTheSameRowsOrTheSameErrorHoweverTheyAreCut() {
        Random random = new Random(SEED);
        for (int round = 0; round < 1500; round++) {
            byte[] text = ((round % 2 == 0 ? "a,b\n" : "a, b\n") + noise(random) + "," + noise(random) + "\n"
                            + noise(random) + ",z")
                    .getBytes(UTF_8);

            assertThat(outcome(text, 1 + random.nextInt(6)))
                    .as("seed %d: %s", SEED, new String(text, UTF_8))
                    .isEqualTo(outcome(text, 1000));
        }
    }

    private Object outcome(byte[] text, int chunkBytes) {
        try {
            CsvFile file = open(text, chunkBytes);
            return read(file, file.columns().children());
        } catch (TarnException e) {
            return e.getMessage();
        }
    }

    private static String noise(Random random) {
        String alphabet = "aaaé,;\"\"\n\r\\ ";
        return random.ints(1 + random.nextInt(8), 0, alphabet.length())
                .mapToObj(i -> alphabet.substring(i, i + 1))
                .collect(Collectors.joining());
    }

    private static byte[] write(RowType type, List<? extends List<?>> rows) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        CsvWriter writer = new CsvWriter(type, output);
        writer.writeHeader();
        writer.write(Rows.batch(type, rows));
        return output.toByteArray();
    }

    /** Also reads the file as that type, which must work. */
    private DataType infer(String text) {
        CsvFile file = open(text.getBytes(UTF_8), 8);
        DataType type = file.examine(bytes -> {}, note -> {}).get(1).type();
        assertThat(read(file, List.of(DataTypes.STRING, type))).isNotEmpty();
        return type;
    }

    private List<List<Object>> readText(String text) {
        CsvFile file = open(text.getBytes(UTF_8), 3);
        return read(file, file.columns().children());
    }

    private static List<List<Object>> read(CsvFile file, List<DataType> types) {
        return Rows.readAll(file.read(types, 0, file.chunkCount(), EmptyRows.kept()));
    }

    private CsvFile open(byte[] content, int chunkBytes) {
        return open(content, chunkBytes, CsvHints.NONE);
    }

    private CsvFile open(byte[] content, int chunkBytes, CsvHints hints) {
        closeFile();
        Storage storage = new LocalStorage();
        Location file = Location.of(directory).child("in.csv");
        storage.delete(file);
        try (OutputFile output = storage.create(file)) {
            output.write(content);
        }
        input = storage.open(file);
        return new CsvFile(input, "in.csv", hints, columns -> chunkBytes);
    }
}
