package io.tarn.internal.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.LongVector;
import io.tarn.data.Values;
import io.tarn.internal.format.FileSummary;
import io.tarn.testing.RandomData;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.BoundaryOrder;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class StatisticsTest {
    @TempDir
    Path directory;

    private int files;

    private Written write(DataType type, List<?> values) {
        return Written.of(directory.resolve(files++ + ".parquet"), Written.column(type, values), Map.of());
    }

    private static List<Object> storedBounds(Written written) throws Exception {
        return DuckDb.query("SELECT stats_min_value, stats_max_value FROM parquet_metadata(?)", written.file())
                .get(0);
    }

    private static ColumnIndex columnIndex(Written written) throws IOException {
        try (ParquetFileReader reader = ParquetJava.open(written.file())) {
            return reader.readColumnIndex(written.chunk(0));
        }
    }

    @Test
    void chunksHoldTheBoundsAndNullsOfTheirRows() throws IOException {
        RowType type = RowType.of(PatternedData.types().fields().subList(0, RandomData.SCALAR_TYPES.size()));
        Batch batch = PatternedData.batch(type, 3000, 11);
        Written written = Written.of(directory.resolve("all.parquet"), batch, Map.of("parquet.page.size", "2 kb"));
        for (int i = 0; i < type.size(); i++) {
            ScalarType scalar = (ScalarType) type.typeAt(i);
            FileSummary.Column exact = written.summary().columns().get(i);
            var stored = written.chunk(i).getStatistics();
            assertThat(stored.getNumNulls()).isEqualTo(exact.nullCount());
            boolean isInt96 = scalar.kind().isTimestamp() && scalar.precision() > 6;
            assertThat(stored.hasNonNullValue()).isEqualTo(exact.bounds() != null && !isInt96);
            if (stored.hasNonNullValue()
                    && !scalar.kind().isFloatingPoint()
                    && scalar.precision() != ScalarType.UNBOUNDED) {
                assertThat(ParquetJava.scalar(scalar, stored.genericGetMin()))
                        .isEqualTo(Values.get(scalar, exact.bounds(), 0));
                assertThat(ParquetJava.scalar(scalar, stored.genericGetMax()))
                        .isEqualTo(Values.get(scalar, exact.bounds(), 1));
            }
        }
    }

    @Test
    void aNaNOfEitherSignLeavesNoBoundToPruneBy() throws Exception {
        for (long nan : new long[] {0x7FF8L << 48, 0xFFF8L << 48}) {
            long[] bits = {Double.doubleToLongBits(0.5), nan, Double.doubleToLongBits(-1)};
            Batch batch = Written.column(DataTypes.DOUBLE, new LongVector(3, bits, null));
            Written written = Written.of(directory.resolve(nan + ".parquet"), batch, Map.of());

            assertThat(storedBounds(written)).containsExactly(null, null);
            assertThat(columnIndex(written)).isNull();
            assertThat(written.summary().columns().get(0).bounds()).isNull();
        }
    }

    @Test
    void aZeroBoundCoversBothZeros() throws Exception {
        assertThat(storedBounds(write(DataTypes.DOUBLE, List.of(0.0, 2.0)))).containsExactly("-0.0", "2.0");
        assertThat(storedBounds(write(DataTypes.FLOAT, List.of(-0.0f, -2f)))).containsExactly("-2.0", "0.0");
    }

    @Test
    void longValuesAreCutToBoundsThatEncloseThem() throws Exception {
        String least = "a".repeat(63) + "é";
        String greatest = "b".repeat(61) + "¿éz";
        Written text = write(DataTypes.STRING, List.of(least, greatest));
        byte[] highest = new byte[70];
        Arrays.fill(highest, (byte) 0xFF);

        assertThat(storedBounds(text)).containsExactly("a".repeat(63), "b".repeat(60) + "c");
        assertThat(Values.get(DataTypes.STRING, text.summary().columns().get(0).bounds(), 1))
                .isEqualTo(greatest);
        assertThat(write(DataTypes.BYTES, List.of(highest))
                        .chunk(0)
                        .getStatistics()
                        .getMaxBytes())
                .isEqualTo(highest);
    }

    @Test
    void sortedPagesHaveTightBoundsInOrder() throws IOException {
        ColumnIndex rising = columnIndex(
                write(DataTypes.INT, IntStream.range(0, 20_000).boxed().toList()));
        ColumnIndex falling = columnIndex(write(
                DataTypes.INT, IntStream.range(0, 20_000).mapToObj(i -> -i).toList()));

        assertThat(rising.getMaxValues())
                .map(bound -> bound.order(ByteOrder.LITTLE_ENDIAN).getInt(0))
                .containsExactly(8191, 16_383, 19_999);
        assertThat(rising.getBoundaryOrder()).isEqualTo(BoundaryOrder.ASCENDING);
        assertThat(falling.getBoundaryOrder()).isEqualTo(BoundaryOrder.DESCENDING);
    }

    /** Paimon 1.3.1 misreads deltas when a filter on another column makes it skip part of their page. */
    @Test
    void pagesOfWideValuesShareTheBoundsOfTheirBand() throws IOException {
        List<String> values = IntStream.range(0, 10_000)
                .mapToObj(i -> (100_000 + i) + "x".repeat(50))
                .toList();
        Written written = write(DataTypes.STRING, values);
        ColumnChunkMetaData chunk = written.chunk(0);
        try (ParquetFileReader reader = ParquetJava.open(written.file())) {
            OffsetIndex pages = reader.readOffsetIndex(chunk);
            ColumnIndex index = reader.readColumnIndex(chunk);

            assertThat(pages.getPageCount()).isGreaterThan(2);
            assertThat(pages.getFirstRowIndex(pages.getPageCount() - 1)).isEqualTo(8192);
            assertThat(index.getMinValues().stream()
                            .map(bound -> UTF_8.decode(bound).toString())
                            .distinct())
                    .containsExactly(values.get(0), values.get(8192));
        }
        List<String> withNull = new ArrayList<>(values);
        withNull.set(5, null);
        assertThat(columnIndex(write(DataTypes.STRING, withNull))).isNull();
    }
}
