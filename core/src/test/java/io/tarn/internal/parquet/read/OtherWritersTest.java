package io.tarn.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.predicate.Predicate;
import io.tarn.testing.RandomData;
import io.tarn.testing.RandomPredicates;
import io.tarn.testing.Rows;
import io.tarn.testing.SharedData;
import io.tarn.testing.ThreeValuedLogic;
import io.tarn.types.DataType;
import io.tarn.types.MapType;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Parquet project's sample files, against DuckDB's reading and their owners' expectations. */
final class OtherWritersTest {
    /** Files that DuckDB refuses or cannot hold, which have tests of their own. */
    private static final Set<String> BEYOND_DUCKDB =
            Set.of("hadoop_lz4_compressed", "non_hadoop_lz4_compressed", "int96_from_spark", "map_no_value");

    static List<String> samples() throws IOException {
        try (Stream<Path> files = Files.list(SharedData.path("parquet"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".parquet"))
                    .map(name -> name.replace(".parquet", ""))
                    .sorted()
                    .toList();
        }
    }

    static byte[] sample(String name) throws IOException {
        return Files.readAllBytes(SharedData.path("parquet/" + name + ".parquet"));
    }

    @Test
    void valuesAgreeWithDuckDb() throws Exception {
        List<String> names = new ArrayList<>(samples());
        names.removeAll(BEYOND_DUCKDB);
        try (Connection connection = Writers.connectToDuckDb();
                Statement statement = connection.createStatement()) {
            for (String name : names) {
                RowType type = MemoryFile.typeOf(sample(name));
                List<List<Object>> expected = new ArrayList<>();
                try (ResultSet result =
                        statement.executeQuery("FROM '" + SharedData.path("parquet/" + name + ".parquet") + "'")) {
                    while (result.next()) {
                        List<Object> row = new ArrayList<>();
                        for (int i = 0; i < type.size(); i++) {
                            row.add(fromJdbc(type.typeAt(i), result.getObject(i + 1)));
                        }
                        expected.add(row);
                    }
                }
                assertThat(Rows.comparable(MemoryFile.rowsOf(sample(name))))
                        .as(name)
                        .isEqualTo(Rows.comparable(expected));
            }
        }
    }

    private static Object fromJdbc(DataType type, Object value) throws SQLException {
        if (value instanceof Array || value instanceof Struct) {
            Object[] parts =
                    value instanceof Array array ? (Object[]) array.getArray() : ((Struct) value).getAttributes();
            List<Object> list = new ArrayList<>();
            for (int i = 0; i < parts.length; i++) {
                list.add(fromJdbc(type.children().get(type instanceof RowType ? i : 0), parts[i]));
            }
            return list;
        }
        if (value instanceof Map<?, ?> entries) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                map.put(entry.getKey(), fromJdbc(((MapType) type).value(), entry.getValue()));
            }
            return map;
        }
        if (value instanceof Blob blob) {
            return blob.getBytes(1, (int) blob.length());
        }
        if (value instanceof Timestamp timestamp) {
            // The format says that a legacy timestamp is an instant; DuckDB takes it for a local time.
            LocalDateTime local = timestamp.toLocalDateTime();
            return type.kind() == TypeKind.TIMESTAMP_LTZ ? local.toInstant(ZoneOffset.UTC) : local;
        }
        if (value instanceof OffsetDateTime instant) {
            return instant.toInstant();
        }
        return value instanceof BigInteger unsigned ? new BigDecimal(unsigned) : value;
    }

    @Test
    void pruningChangesNoAnswer() throws IOException {
        for (String name : samples()) {
            byte[] file = sample(name);
            RowType type = MemoryFile.typeOf(file);
            List<List<Object>> rows = MemoryFile.rowsOf(file);
            RowType positions = RowType.of(ReadRequest.POSITION);
            for (int seed = 0; seed < 40; seed++) {
                Predicate predicate = new RandomPredicates(new RandomData(seed), type, rows).next();

                assertThat(new MemoryFile(file).rows(new ReadRequest(positions, Filter.bind(predicate, type), 500)))
                        .as("%s, seed %d: %s", name, seed, predicate)
                        .isEqualTo(IntStream.range(0, rows.size())
                                .filter(row -> ThreeValuedLogic.holds(predicate, type, rows.get(row)))
                                .mapToObj(row -> Rows.row((long) row))
                                .toList());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"delta_binary_packed", "delta_byte_array", "delta_encoding_required_column"})
    void deltaEncodingsGiveTheOwnersValues(String name) throws IOException {
        Path expectation = SharedData.path("parquet/" + name + "_expect.csv");
        try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(expectation)) {
            assertThat(MemoryFile.rowsOf(sample(name)).stream()
                            .map(row -> row.stream()
                                    .map(value -> Objects.toString(value, ""))
                                    .toList()))
                    .isEqualTo(csv.stream().skip(1).map(CsvRecord::getFields).toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hadoop_lz4_compressed", "non_hadoop_lz4_compressed"})
    void bothLegacyFormsOfLz4GiveTheRowsOfTheRawForm(String name) throws IOException {
        assertThat(Rows.comparable(MemoryFile.rowsOf(sample(name))))
                .isEqualTo(Rows.comparable(MemoryFile.rowsOf(sample("lz4_raw_compressed"))));
    }

    @Test
    void int96ReachesBeyondTheRangeOfNanoseconds() throws IOException {
        assertThat(MemoryFile.rowsOf(sample("int96_from_spark")).stream().map(row -> String.valueOf(row.get(0))))
                .containsExactly(
                        "2024-01-01T20:34:56.123456",
                        "2024-01-01T01:00",
                        "9999-12-31T03:00",
                        "2024-12-30T23:00",
                        "null",
                        "+290000-12-30T23:00");
    }

    @Test
    void aMapWithoutValuesIsTheListOfItsKeys() throws IOException {
        assertThat(MemoryFile.rowsOf(sample("map_no_value")))
                .hasSize(3)
                .first()
                .hasToString("[{1=null, 2=null, 3=null}, [1, 2, 3], [1, 2, 3]]");
    }
}
