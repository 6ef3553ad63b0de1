package io.tarn.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.BytesVector;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.predicate.Predicate;
import io.tarn.testing.Rows;
import io.tarn.testing.ThreeValuedLogic;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.format.ColumnChunk;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Counts the bytes read, to show that pruning happens and that a reader holds pages rather than chunks. */
final class PruningTest {
    private static final int ROWS = 100_000;
    private static final int PAGES = 100;
    private static final RowType TYPE = RowType.of(
            Field.of("id", DataTypes.BIGINT.notNull()),
            Field.of("noise", DataTypes.BIGINT),
            Field.of("text", DataTypes.STRING),
            Field.of("list", DataTypes.array(DataTypes.BIGINT)),
            Field.of("parity", DataTypes.STRING));

    private static List<List<Object>> rows;
    private static byte[] oneGroup;
    private static byte[] tenGroups;

    @BeforeAll
    static void write(@TempDir Path directory) throws IOException {
        Random random = new Random(3);
        rows = LongStream.range(0, ROWS)
                .mapToObj(id -> Rows.row(
                        id,
                        random.nextLong(),
                        Long.toHexString(random.nextLong()),
                        List.of(random.nextLong()),
                        id % 2 == 0 ? "even" : "odd"))
                .toList();
        Writers writers = new Writers(directory);
        byte[] original = writers.tarn(TYPE, rows, Map.of());
        oneGroup = writers.parquetJava(original, to -> to.withPageRowCountLimit(ROWS / PAGES));
        tenGroups = Footers.change(
                writers.parquetJava(original, to -> to.withRowGroupRowCountLimit(ROWS / 10)), Footers::dropPageIndexes);
    }

    @Test
    void aLookupOfASortedKeyReadsAboutOnePageOfEachColumn() {
        assertThat(shareRead(oneGroup, Predicate.equal("id", 54_321))).isLessThan(1.6 / PAGES);
    }

    @Test
    void statisticsRuleOutRowGroups() {
        assertThat(shareRead(tenGroups, Predicate.between("id", 20_000, 29_999)))
                .isBetween(0.09, 0.11);
        assertThat(shareRead(tenGroups, Predicate.isNull("text"))).isLessThan(0.01);
    }

    @Test
    void aDictionaryRulesOutAValueWithinTheBounds() {
        MemoryFile file = new MemoryFile(oneGroup);
        try (ParquetFile parquet = ParquetFile.open(file)) {
            long footerBytes = file.bytesRead.get();
            ReadRequest request = new ReadRequest(TYPE, Filter.bind(Predicate.equal("parity", "none"), TYPE), 4096);

            assertThat(Rows.readAll(parquet.read(request, 0, 1))).isEmpty();
            // The page index takes 3 KB; the column's pages would take 15 KB more.
            assertThat(file.bytesRead.get() - footerBytes).isLessThan(4000);
        }
    }

    @Test
    void otherColumnsAreReadOnlyWhereAnUnsortedValueMatches() throws IOException {
        Predicate needle = Predicate.equal("noise", rows.get(77_777).get(1));
        byte[] withoutIndex = Footers.change(oneGroup, Footers::dropPageIndexes);

        // The filter's column is a sixth of the file. Without an index, the list's rows must be counted too.
        assertThat(shareRead(oneGroup, needle)).isLessThan(0.22);
        assertThat(shareRead(withoutIndex, needle)).isLessThan(0.4);
    }

    @Test
    void boundsInAnUndeclaredOrderAreNotBelieved(@TempDir Path directory) throws Exception {
        byte[] file = new Writers(directory).duckDb("FROM (VALUES ('a'), ('m'), ('é')) t(x)", "");
        // An old writer compared signed bytes, and took 'é' for the least.
        byte[] old = Footers.change(file, footer -> {
            footer.unsetColumn_orders();
            for (ColumnChunk chunk : Footers.chunks(footer)) {
                byte[] max = {'m'};
                chunk.getMeta_data().getStatistics().setMax(max).setMax_value(max);
            }
        });
        RowType type = MemoryFile.typeOf(old);

        assertThat(new MemoryFile(old).rows(new ReadRequest(type, Filter.bind(Predicate.equal("x", "é"), type), 10)))
                .hasToString("[[é]]");
    }

    @Test
    void aScanReadsEachByteAboutOnceAndAPageAtATime() {
        MemoryFile file = new MemoryFile(oneGroup);

        assertThat(file.rows(ReadRequest.of(TYPE))).isEqualTo(rows);
        assertThat(file.bytesRead.get()).isLessThan(oneGroup.length * 101L / 100);
        assertThat(file.largestRead).isLessThan(oneGroup.length / PAGES);
    }

    @Test
    void batchesShrinkWhereRowsAreHuge(@TempDir Path directory) throws IOException {
        RowType type = RowType.of(Field.of("x", DataTypes.STRING));
        List<List<Object>> skewed = IntStream.range(0, 5000)
                .mapToObj(row -> Rows.row(row + "x".repeat(row / 100 == 20 ? 200_000 : 1)))
                .toList();
        MemoryFile file = new MemoryFile(new Writers(directory).tarn(type, skewed, Map.of()));
        List<List<Object>> read = new ArrayList<>();

        try (BatchReader reader = ParquetFormat.INSTANCE.read(file, ReadRequest.of(type))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                assertThat(((BytesVector) batch.column(0)).data()).hasSizeLessThan(2 << 20);
                read.addAll(batch.rows());
            }
        }
        assertThat(read.equals(skewed)).isTrue();
    }

    /** Checks the matching rows, and returns the share of the file that was read for them. */
    private static double shareRead(byte[] content, Predicate predicate) {
        MemoryFile file = new MemoryFile(content);
        assertThat(file.rows(new ReadRequest(TYPE, Filter.bind(predicate, TYPE), 4096)))
                .isEqualTo(rows.stream()
                        .filter(row -> ThreeValuedLogic.holds(predicate, TYPE, row))
                        .toList());
        return (double) file.bytesRead.get() / content.length;
    }
}
