package io.tarn.internal.orc;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tarn.internal.format.ReadRequest;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.testing.Rows;
import io.tarn.testing.SharedData;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ORC project's own example files, against the rows that it expects. */
final class ExampleFilesTest {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    @ParameterizedTest
    @CsvSource({
        "TestOrcFile.emptyFile, 0",
        "TestOrcFile.test1, 2",
        "TestOrcFile.testDate1900, 70000",
        "TestOrcFile.testPredicatePushdown, 3500",
        "TestOrcFile.testSnappy, 10000",
        "TestVectorOrcFile.testLz4, 10000",
        "decimal, 6000",
        "orc_index_int_string, 6000"
    })
    void holdTheExpectedRows(String name, int rowCount) throws IOException {
        OrcDataFile file = open(name);
        RowType type = file.type();
        List<List<Object>> rows = Rows.readAll(file.read(ReadRequest.of(type)));
        assertThat(rows.size()).isEqualTo(rowCount);
        try (InputStream text =
                new GZIPInputStream(Files.newInputStream(SharedData.path("orc/expected/" + name + ".jsn.gz")))) {
            List<Object> expected =
                    JSON.readerFor(Object.class).readValues(text).readAll();
            assertThat(expected.size()).isEqualTo(rowCount);
            for (int row = 0; row < rowCount; row++) {
                assertThat(plain(type, rows.get(row))).isEqualTo(plain(type, expected.get(row)));
            }
        }
    }

    /** These two come without expected rows. The values are those that ORC's C++ reader gives. */
    @Test
    void theZstdFileHoldsTheRowsOfTheLz4One() {
        assertThat(rowsOf("TestVectorOrcFile.testZstd.0.12"))
                .hasSize(10_000)
                .isEqualTo(rowsOf("TestVectorOrcFile.testLz4"));
    }

    @Test
    void icebergsNestedValuesAreRead() {
        assertThat(rowsOf("complextypes_iceberg"))
                .hasToString(
                        "[[8, [-1], [[-1, -2], []], {k1=-1}, [{}, {k1=1}, {}, {}], [-1, [-1], [[[[-1, nonnullable]]]], {}]]]");
    }

    private static List<List<Object>> rowsOf(String name) {
        OrcDataFile file = open(name);
        return Rows.readAll(file.read(ReadRequest.of(file.type())));
    }

    private static OrcDataFile open(String name) {
        return OrcDataFile.open(new LocalStorage().open(Location.of(SharedData.path("orc/" + name + ".orc"))));
    }

    /** One form for a value as Tarn gives it and as the JSON spells it. */
    private static Object plain(DataType type, Object value) {
        if (value instanceof byte[] bytes) {
            return IntStream.range(0, bytes.length)
                    .mapToObj(i -> bytes[i] & 0xFF)
                    .toList();
        }
        if (value == null || type.kind().isBinary()) {
            return value;
        }
        if (type instanceof RowType row) {
            return IntStream.range(0, row.size())
                    .mapToObj(i -> plain(
                            row.typeAt(i),
                            value instanceof Map<?, ?> named
                                    ? named.get(row.field(i).name())
                                    : ((List<?>) value).get(i)))
                    .toList();
        }
        if (type.layout() == Layout.LIST) {
            Stream<?> items = value instanceof Map<?, ?> map
                    ? map.entrySet().stream().map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                    : ((List<?>) value).stream();
            return items.map(item -> plain(type.children().get(0), item)).toList();
        }
        if (type.kind().isTimestamp()) {
            return LocalDateTime.parse(value.toString().replace(' ', 'T'));
        }
        return value instanceof Number ? new BigDecimal(value.toString()).stripTrailingZeros() : value.toString();
    }
}
