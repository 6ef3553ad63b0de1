package io.tarn.internal.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.format.WriteRequest;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The writer's choices: encodings, row groups, memory and copies. */
final class ParquetWriterTest {
    private static final int ROWS = 30_000;
    private static final String CODED = "RLE_DICTIONARY";

    @TempDir
    Path directory;

    private final Random random = new Random(21);
    private int files;

    private Path nextFile() {
        return directory.resolve(files++ + ".parquet");
    }

    private List<String> encodings(DataType type, IntFunction<Object> values, Map<String, String> options)
            throws IOException {
        Batch batch =
                Written.column(type, IntStream.range(0, ROWS).mapToObj(values).toList());
        Written written = Written.of(nextFile(), batch, options);
        assertThat(ParquetJava.read(written.file(), batch.type())).isEqualTo(batch.rows());
        return written.encodings(0).stream().distinct().toList();
    }

    private List<String> encodings(DataType type, IntFunction<Object> values) throws IOException {
        return encodings(type, values, Map.of());
    }

    @Test
    void usesADictionaryOnlyWhereItPays() throws IOException {
        assertThat(encodings(DataTypes.BIGINT, i -> random.nextInt(50) * 100L)).containsExactly(CODED);
        assertThat(encodings(DataTypes.BIGINT, i -> (long) i / 4)).containsExactly("DELTA_BINARY_PACKED");
        assertThat(encodings(
                        DataTypes.array(DataTypes.BIGINT),
                        i -> Stream.generate(() -> (long) Math.pow(1e6, random.nextDouble()))
                                .limit(4)
                                .toList()))
                .containsExactly("DELTA_BINARY_PACKED");
        assertThat(encodings(DataTypes.INT, i -> random.nextInt(365))).containsExactly(CODED);
        assertThat(encodings(DataTypes.BIGINT, i -> random.nextLong())).containsExactly("PLAIN");
        assertThat(encodings(DataTypes.STRING, i -> "key" + i)).containsExactly("DELTA_BYTE_ARRAY");
        assertThat(encodings(DataTypes.STRING, i -> "x".repeat(200) + i % 3000)).containsExactly(CODED);
        assertThat(encodings(DataTypes.STRING, i -> "x".repeat(200) + Math.max(i, 10_000)))
                .containsExactly(CODED, "DELTA_BYTE_ARRAY");
    }

    @Test
    void aShortPageDoesNotEndTheDeltas() throws IOException {
        // The first band's values overflow its page by one, which then has a page of its own.
        Map<String, String> options = Map.of("parquet.enable.dictionary", "false");
        IntFunction<Object> lists = i -> LongStream.range(0, i == 8191 ? 1 : i == 0 ? 8 : 4)
                .mapToObj(n -> Long.MAX_VALUE / 2 + i + n)
                .toList();
        Batch batch = Written.column(
                DataTypes.array(DataTypes.BIGINT),
                IntStream.range(0, 2 * 8192 - 1000).mapToObj(lists).toList());
        assertThat(Written.of(nextFile(), batch, options).encodings(0))
                .containsExactly("DELTA_BINARY_PACKED", "PLAIN", "DELTA_BINARY_PACKED");
    }

    @Test
    void compressesAgainSoonAfterPagesThatDidNotShrink() throws IOException {
        int rows = 100 * 8192;
        List<Double> values = IntStream.range(0, rows)
                .mapToObj(i -> i < 8192 ? Double.longBitsToDouble(random.nextLong()) : random.nextInt(1 << 12))
                .toList();
        Batch batch = Written.column(DataTypes.DOUBLE, values);
        Written written = Written.of(nextFile(), batch, Map.of("parquet.enable.dictionary", "false"));
        assertThat(written.summary().sizeBytes()).isLessThan(rows * 3L);
        assertThat(written.read(batch.type())).hasSize(rows);
    }

    @Test
    void compressesTheTextThatFollowsIdsWhichDidNotShrink() {
        List<String> values = IntStream.range(0, 60_000)
                .mapToObj(i -> "x".repeat(200) + (i < 20_000 ? random.nextInt(2048) : i))
                .toList();
        Written written = Written.of(nextFile(), Written.column(DataTypes.STRING, values), Map.of());
        assertThat(written.summary().sizeBytes()).isLessThan(200_000);
    }

    @Test
    void optionsTurnOffDeltasAndDictionaries() throws IOException {
        Map<String, String> plain = Map.of("tarn.parquet.encoding", "plain");
        assertThat(encodings(DataTypes.INT, i -> i, plain)).containsExactly("PLAIN");
        assertThat(encodings(DataTypes.STRING, i -> "key" + i, plain)).containsExactly("PLAIN");
        assertThat(encodings(DataTypes.STRING, i -> "same", Map.of("parquet.enable.dictionary", "false")))
                .doesNotContain(CODED);
    }

    @Test
    void listsAvoidWhatPaimonFailsOn() throws IOException {
        DataType type = DataTypes.array(DataTypes.STRING);
        assertThat(encodings(type, i -> List.of("key" + i))).containsExactly("PLAIN");
        assertThat(encodings(type, i -> i / 9000 == 1 ? List.of("same") : List.of()))
                .containsExactly(CODED);
    }

    @Test
    void compressesAsAsked() throws IOException {
        Batch batch = Written.column(
                DataTypes.STRING,
                IntStream.range(0, 5000).mapToObj(i -> "row " + i * i).toList());
        Written fast = Written.of(nextFile(), batch, Map.of());
        Written small = Written.of(nextFile(), batch, Map.of("file.compression.zstd-level", "19"));

        assertThat(fast.chunk(0).getCodec()).hasToString("ZSTD");
        assertThat(small.summary().sizeBytes()).isLessThan(fast.summary().sizeBytes());
        assertThat(Written.of(nextFile(), batch, Map.of("file.compression", "SNAPPY"))
                        .chunk(0)
                        .getCodec())
                .hasToString("SNAPPY");
        assertThatThrownBy(() -> Written.of(nextFile(), batch, Map.of("file.compression", "lzo")))
                .hasMessageContaining("'file.compression' cannot be 'lzo'");
    }

    @Test
    void aFlippedBitFailsTheChecksum() throws IOException {
        Batch batch = Written.column(DataTypes.DOUBLE, List.of(1.0, 2.0, 3.0));
        Written written = Written.of(nextFile(), batch, Map.of("file.compression", "none"));
        byte[] bytes = Files.readAllBytes(written.file());
        bytes[(int) written.chunk(0).getTotalSize()] ^= 1;
        Files.write(written.file(), bytes);

        assertThatThrownBy(() -> ParquetJava.read(written.file(), batch.type())).hasMessageContaining("CRC");
    }

    @Test
    void aCopyHoldsTheValuesOfItsOriginal() throws IOException {
        RowType type = RowType.of(
                Field.of("copy", DataTypes.STRING.notNull()),
                Field.of("nullable copy", DataTypes.STRING),
                Field.of("original", DataTypes.STRING.notNull()));
        Vector values = PatternedData.batch(type, ROWS, 3).column(0);
        Batch batch = new Batch(type, ROWS, List.of(values, values, values));
        WriteRequest request = new WriteRequest(type, Map.of(0, 2, 1, 2), Map.of(), 200_000, Workers.shared());
        Written written = Written.of(nextFile(), request, writer -> writer.write(batch));

        assertThat(ParquetJava.read(written.file(), type)).isEqualTo(batch.rows());
        assertThat(written.read(type)).isEqualTo(batch.rows());
    }

    @Test
    void oneHugeWriteOfManyColumnsStaysWithinTheBudget() throws IOException {
        int budget = 4 << 20;
        int rows = 2500;
        RowType type = RowType.of(IntStream.range(0, 1000)
                .mapToObj(i -> Field.of("c" + i, DataTypes.BIGINT))
                .toList());
        Vector noise = new LongVector(rows, random.longs(rows).toArray(), null);
        Batch batch = new Batch(type, rows, Collections.nCopies(type.size(), noise));
        Written written =
                Written.of(nextFile(), new WriteRequest(type, Map.of(), Map.of(), budget, Workers.shared()), writer -> {
                    writer.write(batch, random.ints(rows, 0, rows).toArray(), 0, rows);
                    assertThat(writer.retainedBytes()).isBetween(budget / 4L, 3L * budget);
                    assertThat(writer.sizeBytes()).isBetween(15_000_000L, 25_000_000L);
                });

        assertThat(ParquetJava.rowGroups(written.file()))
                .hasSizeBetween(5, 7)
                .allSatisfy(group -> assertThat(group.getCompressedSize()).isLessThan(budget * 11L / 10));
    }

    @Test
    void longTextThatIsWrittenInPartsKeepsItsValuesAndStatistics() throws IOException {
        List<String> texts = IntStream.range(0, 70_000)
                .mapToObj(i -> i % 7 == 0 || i / 9000 == 4 ? null : "x".repeat(i % 300) + i)
                .toList();
        Batch batch = Written.column(DataTypes.STRING, texts);
        int[] order = IntStream.range(0, texts.size()).toArray();
        WriteRequest request = WriteRequest.of(batch.type(), Map.of());
        Written whole = Written.of(nextFile(), request, writer -> writer.write(batch, order, 0, order.length));
        Written sliced = Written.of(nextFile(), request, writer -> {
            for (int from = 0; from < order.length; from += 1000) {
                writer.write(batch, order, from, 1000);
            }
        });

        assertThat(ParquetJava.read(whole.file(), batch.type())).isEqualTo(batch.rows());
        assertThat(whole.read(batch.type())).isEqualTo(batch.rows());
        assertThat(whole.chunk(0).getStatistics()).isEqualTo(sliced.chunk(0).getStatistics());
    }

    @Test
    void aRowGroupEndsAtAboutAMillionRows() throws IOException {
        Batch batch = Written.column(DataTypes.INT, new IntVector(1_100_000, new int[1_100_000], null));
        Written written = Written.of(nextFile(), batch, Map.of());

        assertThat(ParquetJava.rowGroups(written.file()))
                .map(BlockMetaData::getRowCount)
                .containsExactly(1_048_576L, 51_424L);
    }

    @Test
    void aValueLargerThanPagesAndBudgetIsWritten() throws IOException {
        Batch batch = Written.column(DataTypes.STRING, List.of("a", "b".repeat(6 << 20), "c"));
        WriteRequest request = new WriteRequest(batch.type(), Map.of(), Map.of(), 1 << 20, Workers.shared());
        Written written = Written.of(nextFile(), request, writer -> writer.write(batch));

        assertThat(ParquetJava.read(written.file(), batch.type())).isEqualTo(batch.rows());
    }
}
