package io.tarn.internal.mosaic;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.Batch;
import io.tarn.data.LongVector;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.error.ErrorCode;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.WriteRequest;
import io.tarn.predicate.Predicate;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.testing.FileFormatContract;
import io.tarn.testing.MemoryInput;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.testing.SharedData;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class MosaicFormatTest extends FileFormatContract {
    private static final RowType WIDE = RowType.of(IntStream.range(0, 5000)
            .mapToObj(i -> Field.of("sensor_" + i, DataTypes.BIGINT))
            .toList());

    @Override
    protected FileFormat format() {
        return MosaicFormat.INSTANCE;
    }

    @Override
    protected List<String> codecs() {
        return List.of("zstd", "none");
    }

    @Override
    protected Map<String, String> smallParts() {
        return Map.of(
                "file.block-size",
                "32 kb",
                "mosaic.num-buckets",
                "4",
                "mosaic.stats-columns",
                withStatistics(RandomData.allTypes()));
    }

    static String withStatistics(RowType columns) {
        return columns.fields().stream()
                .filter(column -> column.type() instanceof ScalarType
                        && !column.type().kind().isBinary()
                        && ValueCoding.of(column.type()) != ValueCoding.WIDE_DECIMAL)
                .map(Field::name)
                .collect(Collectors.joining(","));
    }

    private MemoryInput file(RowType type, List<List<Object>> rows, Map<String, String> options) {
        return new MemoryInput("/data/sample.mosaic", MemoryInput.write(format(), type, rows, options));
    }

    private static List<List<Object>> noise(int rowCount, int columnCount) {
        Random random = new Random(1);
        return Stream.generate(() -> random.longs(columnCount)
                        .<Object>mapToObj(Long::valueOf)
                        .toList())
                .limit(rowCount)
                .toList();
    }

    private List<List<Object>> readSample(String name, Field... columns) {
        return Rows.readAll(format().read(
                        new LocalStorage().open(Location.of(SharedData.path("mosaic/" + name))),
                        ReadRequest.of(RowType.of(columns))));
    }

    @Test
    void theMakersSamplesAreRead() {
        Field id = Field.of("id", DataTypes.INT);
        assertThat(readSample(
                        "v1_no_array.mosaic",
                        id,
                        Field.of("name", DataTypes.STRING),
                        Field.of("score", DataTypes.DOUBLE)))
                .containsExactly(
                        row(1, "alice", 95.5),
                        row(2, null, 87.0),
                        row(3, "charlie", null),
                        row(4, "dave", 72.5),
                        row(5, "eve", 100.0));
        assertThat(readSample("v1_with_array.mosaic", id, Field.of("tags", DataTypes.array(DataTypes.INT))))
                .containsExactly(row(1, List.of(10, 20, 30)), row(2, null), row(3, List.of(40, 50)), row(4, List.of()));
        assertThat(readSample(
                        "v1_with_map.mosaic", id, Field.of("props", DataTypes.map(DataTypes.INT, DataTypes.STRING))))
                .containsExactly(row(1, Map.of(1, "a", 2, "b")), row(2, null), row(3, Map.of()));
    }

    @Test
    void oneColumnOfThousandsCostsOneBucket() {
        List<List<Object>> rows = noise(40, WIDE.size());
        MemoryInput file = file(WIDE, rows, Map.of());
        assertThat(Rows.readAll(format().read(file, ReadRequest.of(WIDE.select(new int[] {777})))))
                .isEqualTo(rows.stream().map(row -> row.subList(777, 778)).toList());
        assertThat(file.bytesRead.get()).isLessThan(file.sizeBytes() / 40);
    }

    @Test
    void oneLargeColumnOfABucketIsReadAlone() {
        RowType type = WIDE.select(IntStream.range(0, 8).toArray());
        List<List<Object>> rows = noise(5000, type.size());
        MemoryInput file = file(type, rows, Map.of("mosaic.num-buckets", "1"));
        assertThat(Rows.readAll(format().read(file, ReadRequest.of(type.select(new int[] {3})))))
                .isEqualTo(rows.stream().map(row -> row.subList(3, 4)).toList());
        assertThat(file.bytesRead.get()).isLessThan(file.sizeBytes() / 7);
    }

    @Test
    void statisticsSkipRowGroups() {
        List<List<Object>> rows =
                IntStream.range(0, 20_000).mapToObj(k -> row(k, "value " + k)).toList();
        MemoryInput file = file(
                SIMPLE,
                rows,
                Map.of("mosaic.stats-columns", "k", "file.block-size", "8 kb", "file.compression", "none"));
        ReadRequest request = new ReadRequest(SIMPLE, Filter.bind(Predicate.equal("k", 12_345), SIMPLE), 100);
        assertThat(Rows.readAll(format().read(file, request))).containsExactly(row(12_345, "value 12345"));
        assertThat(file.bytesRead.get()).isLessThan(file.sizeBytes() / 20);
    }

    @Test
    void thousandsOfColumnsComeInShortGroupsAndBatches() {
        Vector numbers = new LongVector(1000, new Random(1).longs(1000).toArray(), null);
        Batch batch = new Batch(WIDE, 1000, Collections.nCopies(WIDE.size(), numbers));
        WriteRequest request = new WriteRequest(WIDE, Map.of(), Map.of(), 32 << 20, Workers.shared());
        Location file = write(request, writer -> {
                    writer.write(batch);
                    assertThat(writer.retainedBytes()).isLessThan(request.memoryBytes());
                })
                .file();
        AtomicInteger done = new AtomicInteger();
        format().read(new LocalStorage().open(file), ReadRequest.of(WIDE)).drainTo(read -> {
            assertThat(read.rowCount() * WIDE.size()).isLessThanOrEqualTo(1 << 20);
            assertThat(read.row(0))
                    .containsOnly(Values.get(DataTypes.BIGINT, numbers, done.getAndAdd(read.rowCount())));
        });
        assertThat(done).hasValue(1000);
    }

    @Test
    void aColumnIsReadAsAWiderType() {
        RowType stored = RowType.of(Field.of("n", DataTypes.INT), Field.of("a", DataTypes.array(DataTypes.FLOAT)));
        RowType wanted = RowType.of(Field.of("n", DataTypes.BIGINT), Field.of("a", DataTypes.array(DataTypes.DOUBLE)));
        MemoryInput file =
                file(stored, List.of(row(1, List.of(0.5f)), row(2, null)), Map.of("mosaic.stats-columns", "n"));
        assertThat(Rows.readAll(format().read(
                                file, new ReadRequest(wanted, Filter.bind(Predicate.equal("n", 1L), wanted), 10))))
                .containsExactly(row(1L, List.of(0.5)));
    }

    @Test
    void aNullInAColumnWithoutNullsIsRefused() {
        MemoryInput file = file(SIMPLE, List.of(row(null, "x")), Map.of());
        assertFails(
                ErrorCode.INVALID_DATA,
                () -> Rows.readAll(format().read(
                                file, ReadRequest.of(RowType.of(Field.of("k", DataTypes.INT.notNull()))))),
                "column k",
                "sample.mosaic");
    }

    @Test
    void deepNestingIsRefused() {
        Output out = new Output();
        for (int i = 0; i < 50_000; i++) {
            out.reserve(3).put(new byte[] {18, 1, 0});
        }
        assertThatThrownBy(() -> TypeDescriptors.read(out.asInput())).hasMessageContaining("nested more than 100 deep");
    }

    @Test
    void whatItCannotHoldIsRefusedByName() {
        Map.of(
                        "no ROW type",
                        DataTypes.array(SIMPLE),
                        "no MULTISET type",
                        DataTypes.multiset(DataTypes.INT),
                        "keys of their maps",
                        DataTypes.map(DataTypes.array(DataTypes.INT), DataTypes.INT))
                .forEach((reason, type) -> assertFails(
                        ErrorCode.INVALID_ARGUMENT,
                        () -> write(RowType.of(Field.of("odd", type)), List.of(), Map.of()),
                        "`odd`",
                        reason));
    }

    @Test
    void statisticsAreRefusedForUnknownAndUnorderedColumns() {
        RowType type = RowType.of(Field.of("photo", DataTypes.BYTES));
        for (String name : List.of("photo", "foto")) {
            assertFails(
                    ErrorCode.INVALID_ARGUMENT,
                    () -> write(type, List.of(), Map.of("mosaic.stats-columns", name)),
                    "mosaic.stats-columns",
                    name);
        }
    }
}
