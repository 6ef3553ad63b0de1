package io.tarn.internal.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.ValueOrder;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.internal.filter.Zones;
import io.tarn.internal.format.FileSummary;
import io.tarn.testing.Rows;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.ColumnIndexValidator;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every type, under options that lead to every encoding, read back by three readers. */
final class RoundTripTest {
    private static final RowType TYPES = PatternedData.types();

    @TempDir
    Path directory;

    record Case(long seed, int rows, Map<String, String> options) {}

    static List<Case> cases() {
        return List.of(
                new Case(1, 1, Map.of()),
                new Case(2, 130, Map.of("file.compression", "gzip", "parquet.page.size", "1")),
                new Case(3, 3000, Map.of()),
                new Case(4, 3000, Map.of("parquet.page.size", "4 kb", "file.block-size", "400 kb")),
                new Case(5, 2000, Map.of("parquet.enable.dictionary", "false", "file.compression", "lz4")),
                new Case(6, 2000, Map.of("tarn.parquet.encoding", "plain", "file.compression", "snappy")));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void everyReaderSeesTheRowsAndTrueStatistics(Case sample) throws Exception {
        Batch batch = PatternedData.batch(TYPES, sample.rows(), sample.seed());
        Written written = Written.inPieces(directory.resolve("file.parquet"), batch, sample.options(), sample.seed());
        List<Object> expected = Rows.comparable(batch.rows());

        assertThat(Rows.comparable(ParquetJava.read(written.file(), TYPES))).isEqualTo(expected);
        assertThat(Rows.comparable(written.read(TYPES))).isEqualTo(expected);
        assertThat(ColumnIndexValidator.checkContractViolations(new LocalInputFile(written.file())))
                .isEmpty();
        assertDuckDbReadsAsPlainFile(written.file(), batch);
        assertThat(written.summary().rowCount()).isEqualTo(sample.rows());
        assertThat(written.summary().sizeBytes()).isEqualTo(Files.size(written.file()));
        for (int i = 0; i < TYPES.size(); i++) {
            assertSummarises(written.summary().columns().get(i), TYPES.typeAt(i), batch.column(i));
        }
    }

    /** {@link LayoutTest} checks DuckDB's values against literals; here it must agree with the simplest encoding. */
    private void assertDuckDbReadsAsPlainFile(Path file, Batch batch) throws Exception {
        Map<String, String> simplest = Map.of(
                "tarn.parquet.encoding", "plain", "parquet.enable.dictionary", "false", "file.compression", "none");
        Path plain =
                Written.of(directory.resolve("plain.parquet"), batch, simplest).file();
        String digest = "SELECT count(*), sum(hash(t)) FROM read_parquet(?, file_row_number = true) t";
        List<List<Object>> actual = DuckDb.query(digest, file);
        assertThat(actual).isEqualTo(DuckDb.query(digest, plain));
        assertThat(actual.get(0).get(0)).isEqualTo((long) batch.rowCount());
    }

    private static void assertSummarises(FileSummary.Column summary, DataType type, Vector column) {
        if (!(type instanceof ScalarType)) {
            assertThat(summary).isEqualTo(new FileSummary.Column(Zones.UNKNOWN, null));
            return;
        }
        List<Object> sorted = IntStream.range(0, column.size())
                .filter(row -> !column.isNull(row))
                .boxed()
                .sorted((a, b) -> ValueOrder.compare(type.kind(), column, a, column, b))
                .map(row -> Rows.comparableValue(Values.get(type, column, row)))
                .toList();
        assertThat(summary.nullCount()).isEqualTo(column.size() - sorted.size());
        if (sorted.isEmpty() || sorted.contains(Double.NaN) || sorted.contains(Float.NaN)) {
            assertThat(summary.bounds()).isNull();
        } else {
            assertThat(IntStream.of(0, 1)
                            .mapToObj(end -> Rows.comparableValue(Values.get(type, summary.bounds(), end))))
                    .as("%s", type)
                    .containsExactly(sorted.get(0), sorted.get(sorted.size() - 1));
        }
    }

    @Test
    void deltasOfEveryWidthSurvive() throws Exception {
        Random random = new Random(7);
        RowType type = RowType.of(Field.of("long", DataTypes.BIGINT), Field.of("int", DataTypes.INT));
        long[] longs = new long[65 * 256 + 37];
        int[] ints = new int[longs.length];
        for (int i = 1; i < longs.length; i++) {
            int bits = i / 256 % 65;
            longs[i] = longs[i - 1] + (bits == 0 ? 0 : random.nextLong() >>> (64 - bits));
            ints[i] = ints[i - 1] + (random.nextInt() >>> (31 - bits % 32));
        }
        Batch batch = new Batch(
                type,
                ints.length,
                List.of(new LongVector(ints.length, longs, null), new IntVector(ints.length, ints, null)));
        Written written = Written.of(directory.resolve("deltas.parquet"), batch, Map.of());

        assertThat(written.encodings(0))
                .containsExactly("DELTA_BINARY_PACKED", "DELTA_BINARY_PACKED", "DELTA_BINARY_PACKED");
        assertThat(ParquetJava.read(written.file(), type)).isEqualTo(batch.rows());
        assertThat(DuckDb.query("FROM read_parquet(?)", written.file())).isEqualTo(batch.rows());
    }

    @Test
    void dictionaryIdsOfEveryWidthSurvive() throws Exception {
        // Each page draws on twice as many values as the last, until the dictionary is full.
        Random random = new Random(8);
        long[] pool = random.longs(1 << 20, 0, 1L << 61).toArray();
        long[] values = new long[26 * 8192];
        Arrays.setAll(values, i -> pool[random.nextInt(2 << Math.min(19, i / 8192))]);
        Batch batch = Written.column(DataTypes.DOUBLE, new LongVector(values.length, values, null));
        Written written = Written.of(directory.resolve("ids.parquet"), batch, Map.of());

        assertThat(written.encodings(0)).startsWith("RLE_DICTIONARY").endsWith("PLAIN");
        assertThat(ParquetJava.read(written.file(), batch.type())).isEqualTo(batch.rows());
    }
}
