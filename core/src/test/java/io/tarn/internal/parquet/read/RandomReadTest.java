package io.tarn.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.predicate.Predicate;
import io.tarn.testing.RandomData;
import io.tarn.testing.RandomPredicates;
import io.tarn.testing.Rows;
import io.tarn.testing.ThreeValuedLogic;
import io.tarn.types.Field;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The same rows of every type, in many writers' forms, read with random projections, filters and batch sizes. */
final class RandomReadTest {
    private static final long SEED = 20_270_103;
    private static final RowType TYPE = RandomData.allTypes();
    private static final Map<String, byte[]> FILES = new LinkedHashMap<>();
    private static List<List<Object>> rows;

    @BeforeAll
    static void write(@TempDir Path directory) throws Exception {
        rows = clusteredRows(new RandomData(SEED));
        Writers writers = new Writers(directory);
        byte[] original = writers.tarn(TYPE, rows, Map.of());
        FILES.put("tarn", original);
        FILES.put("tarn, small pages", writers.tarn(TYPE, rows, Map.of("parquet.page.size", "300 b")));
        FILES.put(
                "v1, dictionaries that overflow",
                writers.parquetJava(
                        original,
                        to -> to.withDictionaryPageSize(400)
                                .withPageRowCountLimit(37)
                                .withMinRowCountForPageSizeCheck(1)
                                .withCompressionCodec(CompressionCodecName.SNAPPY)));
        FILES.put(
                "v1, plain, uneven pages",
                writers.parquetJava(
                        original,
                        to -> to.withDictionaryEncoding(false)
                                .withPageSize(200)
                                .withMinRowCountForPageSizeCheck(1)
                                .withRowGroupRowCountLimit(400)
                                .withColumnIndexTruncateLength(2)
                                .withStatisticsTruncateLength(2)));
        FILES.put(
                "v2, deltas",
                writers.parquetJava(
                        original,
                        to -> to.withWriterVersion(WriterVersion.PARQUET_2_0)
                                .withDictionaryEncoding(false)
                                .withPageRowCountLimit(300)
                                .withCompressionCodec(CompressionCodecName.GZIP)));
        FILES.put(
                "v2, dictionaries that overflow",
                writers.parquetJava(
                        original,
                        to -> to.withWriterVersion(WriterVersion.PARQUET_2_0)
                                .withDictionaryPageSize(600)
                                .withPageRowCountLimit(50)
                                .withMinRowCountForPageSizeCheck(1)
                                .withCompressionCodec(CompressionCodecName.ZSTD)));
        FILES.put("split streams", writers.parquetJava(original, to -> {
            TYPE.names().forEach(name -> to.withByteStreamSplitEncoding(name, true));
            return to.withDictionaryEncoding(false).withPageRowCountLimit(200);
        }));
        FILES.put("no page index", Footers.change(FILES.get("v1, plain, uneven pages"), Footers::dropPageIndexes));
    }

    /** Stretches of one repeated row, and of nulls, give dictionaries and statistics something to work with. */
    private static List<List<Object>> clusteredRows(RandomData data) {
        List<List<Object>> clustered = new ArrayList<>();
        for (int stretch = 0; stretch < 12; stretch++) {
            List<Object> row = stretch == 7 ? Collections.nCopies(TYPE.size(), null) : data.row(TYPE);
            clustered.addAll(stretch % 3 == 2 ? data.rows(TYPE, 150) : Collections.nCopies(110, row));
        }
        return clustered;
    }

    static Set<String> forms() {
        return FILES.keySet();
    }

    @ParameterizedTest
    @MethodSource("forms")
    void readsEveryType(String form) {
        assertThat(Rows.comparable(MemoryFile.rowsOf(FILES.get(form), TYPE))).isEqualTo(Rows.comparable(rows));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void returnsExactlyTheMatchingRows(String form) {
        for (long seed = SEED; seed < SEED + 150; seed++) {
            RandomData data = new RandomData(seed);
            Predicate predicate = new RandomPredicates(data, TYPE, rows).next();
            int[] picked = data.random().ints(seed % 5, 0, TYPE.size()).toArray();
            List<Field> columns = new ArrayList<>(TYPE.select(picked).fields());
            columns.add(ReadRequest.POSITION);
            List<List<Object>> expected = new ArrayList<>();
            for (int row = 0; row < rows.size(); row++) {
                if (ThreeValuedLogic.holds(predicate, TYPE, rows.get(row))) {
                    List<Object> values = new ArrayList<>();
                    Arrays.stream(picked).mapToObj(rows.get(row)::get).forEach(values::add);
                    values.add((long) row);
                    expected.add(values);
                }
            }
            ReadRequest request = new ReadRequest(
                    RowType.of(columns), Filter.bind(predicate, TYPE), data.oneOf(List.of(1, 13, 100, 4096)));

            assertThat(Rows.comparable(new MemoryFile(FILES.get(form)).rows(request)))
                    .as("seed %d: %s", seed, predicate)
                    .isEqualTo(Rows.comparable(expected));
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void picksScatteredRowsOfEveryType(String form) {
        Random random = new Random(SEED);
        for (int count : new int[] {1, 10, 25, 400}) {
            List<Long> positions = random.longs(count, 0, rows.size())
                    .sorted()
                    .distinct()
                    .boxed()
                    .toList();
            Filter filter =
                    Filter.bind(Predicate.in(ReadRequest.POSITION.name(), positions), RowType.of(ReadRequest.POSITION));

            assertThat(Rows.comparable(new MemoryFile(FILES.get(form)).rows(new ReadRequest(TYPE, filter, 4096))))
                    .isEqualTo(Rows.comparable(positions.stream()
                            .map(at -> rows.get(at.intValue()))
                            .toList()));
        }
    }

    @ParameterizedTest
    @CsvSource({"V1, snappy", "V2, zstd", "V1, brotli", "V2, lz4_raw", "V2, gzip"})
    void readsDuckDbsCopy(String version, String codec, @TempDir Path directory) throws Exception {
        // DuckDB keeps only microseconds of an INT96.
        RowType type = RowType.of(TYPE.fields().stream()
                .filter(field ->
                        !field.type().kind().isTimestamp() || field.type().layout() != Layout.WIDE)
                .toList());
        Writers writers = new Writers(directory);
        byte[] copy = writers.duckDb(
                "FROM '" + writers.store(FILES.get("tarn")) + "'",
                ", PARQUET_VERSION " + version + ", COMPRESSION " + codec);

        assertThat(Rows.comparable(MemoryFile.rowsOf(copy, type)))
                .isEqualTo(Rows.comparable(Rows.batch(TYPE, rows)
                        .select(TYPE.indexesOf(type.names()))
                        .rows()));
    }

    @Test
    void rowGroupsCanBeReadAtOnce() {
        try (ParquetFile file = ParquetFile.open(new MemoryFile(FILES.get("v1, plain, uneven pages")))) {
            List<List<Object>> read = IntStream.range(0, file.rowGroupCount())
                    .parallel()
                    .mapToObj(group -> Rows.readAll(file.read(ReadRequest.of(TYPE), group, group + 1)))
                    .flatMap(List::stream)
                    .toList();

            assertThat(file.rowGroupCount()).isEqualTo(4);
            assertThat(file.rowCount(0)).isEqualTo(400);
            assertThat(file.rowCount()).isEqualTo(rows.size());
            assertThat(Rows.comparable(read)).isEqualTo(Rows.comparable(rows));
        }
    }
}
