package io.tarn.testing;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.ValueOrder;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Allowance;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.filter.Zones;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.FileSummary;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.WriteRequest;
import io.tarn.predicate.Predicate;
import io.tarn.storage.ByteRange;
import io.tarn.storage.Location;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every {@link FileFormat} must do. */
public abstract class FileFormatContract {
    private static final long SEED = Long.getLong("tarn.seed", 7);
    protected static final RowType SIMPLE = RowType.of(Field.of("k", DataTypes.INT), Field.of("v", DataTypes.STRING));

    @TempDir
    protected Path directory;

    private final ObservedStorage storage = new ObservedStorage();
    private int fileCount;

    protected abstract FileFormat format();

    /** Every value of {@code file.compression}. */
    protected abstract List<String> codecs();

    /** Options that give a small file many of the parts that a reader can skip. */
    protected abstract Map<String, String> smallParts();

    /** A format that refuses some values leaves them out. */
    protected RandomData randomData(long seed) {
        return new RandomData(seed);
    }

    protected record Written(Location file, FileSummary summary) {}

    protected final Written write(WriteRequest request, Consumer<FileWriter> rows) {
        Location file = Location.of(directory.resolve("file-" + fileCount++));
        try (FileWriter writer = format().write(storage.create(file), request)) {
            rows.accept(writer);
            return new Written(file, writer.finish());
        }
    }

    protected final Written write(RowType type, List<List<Object>> rows, Map<String, String> options) {
        return write(WriteRequest.of(type, options), writer -> {
            for (int from = 0; from < rows.size(); from += 1500) {
                writer.write(Rows.batch(type, rows.subList(from, Math.min(rows.size(), from + 1500))));
            }
        });
    }

    protected final List<List<Object>> read(FileFormat reading, Location file, ReadRequest request) {
        return Rows.readAll(reading.read(storage.open(file), request));
    }

    protected final void assertReads(Location file, ReadRequest request, List<List<Object>> expected) {
        List<Object> actual = Rows.comparable(read(format(), file, request));
        List<Object> wanted = Rows.comparable(expected);
        assertThat(actual.size()).as("seed %s, %s", SEED, request).isEqualTo(wanted.size());
        for (int row = 0; row < actual.size(); row++) {
            assertThat(actual.get(row)).as("seed %s, row %s", SEED, row).isEqualTo(wanted.get(row));
        }
    }

    private RowType allTypes() {
        return RowType.of(RandomData.allTypes().fields().stream()
                .filter(column -> format().objectionTo(column).isEmpty())
                .toList());
    }

    @AfterEach
    final void everyFileWasClosed() {
        assertThat(storage.openFiles()).isZero();
    }

    @Test
    final void everyTypeReadsBackWithEveryCodec() {
        RowType type = allTypes();
        List<List<Object>> rows = randomData(SEED).rows(type, 300);
        for (String codec : codecs()) {
            assertReads(write(type, rows, Map.of("file.compression", codec)).file(), ReadRequest.of(type), rows);
        }
    }

    @Test
    final void anUnknownCodecIsRefusedByName() {
        Map<String, String> options = Map.of("file.compression", "xz");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> format().checkOptions(options), "'xz'", "zstd");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> write(SIMPLE, List.of(), options), "'xz'");
    }

    @Test
    final void aFileMayHaveNoRows() {
        Written written = write(SIMPLE, List.of(), Map.of());
        assertThat(written.summary().rowCount()).isZero();
        assertReads(written.file(), ReadRequest.of(SIMPLE), List.of());
    }

    @Test
    final void theSummaryIsExact() {
        RowType type = allTypes();
        for (int count : new int[] {1, 5, 3100}) {
            List<List<Object>> rows = randomData(SEED + count).rows(type, count);
            Written written = write(type, rows, Map.of());
            assertThat(written.summary().rowCount()).isEqualTo(count);
            assertThat(written.summary().sizeBytes())
                    .isEqualTo(directory.resolve(written.file().name()).toFile().length());
            Batch batch = Rows.batch(type, rows);
            for (int i = 0; i < type.size(); i++) {
                assertSummarizes(written.summary().columns().get(i), type.typeAt(i), batch.column(i));
            }
        }
    }

    private static void assertSummarizes(FileSummary.Column summary, DataType type, Vector values) {
        if (!(type instanceof ScalarType)) {
            assertThat(summary).isEqualTo(new FileSummary.Column(Zones.UNKNOWN, null));
            return;
        }
        List<Integer> ordered = IntStream.range(0, values.size())
                .filter(row -> !values.isNull(row))
                .boxed()
                .sorted((a, b) -> ValueOrder.compare(type.kind(), values, a, values, b))
                .toList();
        assertThat(summary.nullCount()).isEqualTo(values.size() - ordered.size());
        int last = ordered.isEmpty() ? -1 : ordered.get(ordered.size() - 1);
        if (last < 0
                || (Values.get(type, values, last) instanceof Number number && Double.isNaN(number.doubleValue()))) {
            assertThat(summary.bounds()).as("%s", type).isNull();
            return;
        }
        assertThat(List.of(
                        ValueOrder.compare(type.kind(), summary.bounds(), 0, values, ordered.get(0)),
                        ValueOrder.compare(type.kind(), summary.bounds(), 1, values, last)))
                .as("%s", type)
                .containsOnly(0);
    }

    @Test
    final void rangesThatCoverAFileGiveEachRowOnce() {
        RowType type = allTypes();
        List<List<Object>> rows = randomData(SEED).rows(type, 3100);
        Written written = write(type, rows, smallParts());
        long step = written.summary().sizeBytes() / 7 + 1;
        List<List<List<Object>>> parts = IntStream.range(0, 7)
                .mapToObj(i -> Rows.readAll(format().read(
                                storage.open(written.file()),
                                type,
                                new ByteRange(i * step, step),
                                ReadRequest.of(type))))
                .toList();
        assertThat(Rows.comparable(parts.stream().flatMap(List::stream).toList()))
                .isEqualTo(Rows.comparable(rows));
        assertThat(parts.stream().filter(part -> !part.isEmpty()).count() > 1)
                .isEqualTo(format().splits(written.file()));
    }

    @Test
    final void rowsAreWrittenByPosition() {
        RowType type = allTypes();
        RandomData data = randomData(SEED);
        List<List<Object>> rows = data.rows(type, 200);
        int[] positions = data.random().ints(4300, 0, rows.size()).toArray();
        Written written = write(
                WriteRequest.of(type, Map.of()), writer -> writer.write(Rows.batch(type, rows), positions, 50, 4200));
        assertReads(
                written.file(),
                ReadRequest.of(type),
                Arrays.stream(positions, 50, 4250).mapToObj(rows::get).toList());
    }

    @Test
    final void filtersAreExactAndPositionsAbsolute() {
        RandomData data = randomData(SEED);
        RowType type = RowType.of(allTypes().fields().stream()
                .filter(column -> column.type() instanceof ScalarType)
                .toList());
        // Runs of equal rows make statistics decide.
        List<List<Object>> distinct = data.rows(type, 12);
        List<List<Object>> rows =
                IntStream.range(0, 6000).mapToObj(i -> distinct.get(i / 500)).toList();
        Location file = write(type, rows, smallParts()).file();
        RandomPredicates predicates = new RandomPredicates(data, type, distinct);
        for (int i = 0; i < 200; i++) {
            Predicate predicate = predicates.next();
            List<Boolean> matches = distinct.stream()
                    .map(row -> ThreeValuedLogic.holds(predicate, type, row))
                    .toList();
            ReadRequest request = new ReadRequest(RowType.of(ReadRequest.POSITION), Filter.bind(predicate, type), 700);
            assertThat(read(format(), file, request))
                    .as("seed %s, %s", SEED, predicate)
                    .isEqualTo(LongStream.range(0, rows.size())
                            .filter(row -> matches.get((int) row / 500))
                            .mapToObj(List::of)
                            .toList());
        }
    }

    @Test
    final void columnsAreFoundByExactNameAtEveryDepth() {
        Field a = Field.of("a", DataTypes.INT);
        Field b = Field.of("b", DataTypes.STRING);
        Field absent = Field.of("A", DataTypes.INT);
        assumeTrue(format().objectionTo(Field.of("r", DataTypes.row(a, b))).isEmpty(), "The format has no ROW type");
        RowType stored = RowType.of(
                a,
                Field.of("r", DataTypes.row(a, b)),
                Field.of("m", DataTypes.map(DataTypes.STRING, DataTypes.array(DataTypes.row(a, b)))));
        Location file = write(
                        stored,
                        List.of(row(1, row(2, "x"), Map.of("k", List.of(row(3, "y")))), row(4, null, null)),
                        Map.of())
                .file();
        RowType wanted = RowType.of(
                Field.of("m", DataTypes.map(DataTypes.STRING, DataTypes.array(DataTypes.row(b, absent, a)))),
                absent,
                Field.of("r", DataTypes.row(absent)),
                ReadRequest.POSITION,
                a);
        assertReads(
                file,
                ReadRequest.of(wanted),
                List.of(
                        row(Map.of("k", List.of(row("y", null, 3))), null, row((Object) null), 0L, 1),
                        row(null, null, null, 1L, 4)));
        assertReads(file, ReadRequest.of(RowType.of()), List.of(row(), row()));
        Filter onAbsent = Filter.bind(Predicate.isNull("A"), wanted);
        assertReads(file, new ReadRequest(RowType.of(a), onAbsent, 1), List.of(row(1), row(4)));
    }

    @Test
    final void aColumnThatTheFileLacksIsNull() {
        Location file =
                write(SIMPLE, List.of(row(1, "x"), row(2, "y")), Map.of()).file();
        RowType wanted = RowType.of(SIMPLE.field(1), Field.of("K", DataTypes.INT), ReadRequest.POSITION);
        assertReads(
                file,
                new ReadRequest(wanted, Filter.bind(Predicate.isNull("K"), wanted), 1),
                List.of(row("x", null, 0L), row("y", null, 1L)));
        assertReads(file, ReadRequest.of(RowType.of()), List.of(row(), row()));
    }

    @Test
    final void batchesAreNoLongerThanAsked() {
        Location file =
                write(SIMPLE, randomData(SEED).rows(SIMPLE, 50), Map.of()).file();
        try (BatchReader reader = format().read(storage.open(file), new ReadRequest(SIMPLE, Filter.ALL, 7))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                assertThat(batch.rowCount()).isBetween(1, 7);
            }
        }
    }

    @Test
    final void aColumnOfAnotherTypeIsRefusedByName() {
        Location file = write(SIMPLE, List.of(row(1, "x")), Map.of()).file();
        ReadRequest request = ReadRequest.of(RowType.of(Field.of("v", DataTypes.INT)));
        assertFails(ErrorCode.INVALID_DATA, () -> read(format(), file, request), "olumn v", file.name());
    }

    @Test
    final void earlyTimesKeepTheirValues() {
        RowType type = RowType.of(
                Field.of("d", DataTypes.DATE),
                Field.of("t", DataTypes.timestamp(6)),
                Field.of("z", DataTypes.timestampLtz(3)));
        List<List<Object>> rows = Stream.of(
                        "1969-12-31T23:59:58.5", "1899-12-31T23:59:59.001", "1582-10-10T12:00", "0001-01-01T00:00")
                .map(LocalDateTime::parse)
                .map(time -> row(time.toLocalDate(), time, time.toInstant(ZoneOffset.UTC)))
                .toList();
        for (List<Object> row : rows) {
            Location file = write(type, List.of(row), Map.of()).file();
            for (int i = 0; i < type.size(); i++) {
                Filter filter = Filter.bind(Predicate.equal(type.field(i).name(), row.get(i)), type);
                assertReads(file, new ReadRequest(type, filter, 10), List.of(row));
            }
        }
    }

    @Test
    final void aWriterStaysNearItsMemory() {
        RowType type = RowType.of(Field.of("b", DataTypes.BYTES));
        Random random = new Random(SEED);
        WriteRequest request = new WriteRequest(type, Map.of(), Map.of(), 2 << 20, Workers.shared());
        write(request, writer -> {
            for (long written = 1; written <= 100; written++) {
                BatchBuilder batch = new BatchBuilder(type);
                for (int row = 0; row < 20; row++) {
                    byte[] value = new byte[10_000];
                    random.nextBytes(value);
                    batch.add((Object) value);
                }
                writer.write(batch.build());
                assertThat(writer.retainedBytes()).isLessThan(3 * request.memoryBytes());
            }
            assertThat(writer.sizeBytes()).isBetween(17_000_000L, 25_000_000L);
        });
    }

    @Test
    final void copiesOfBatchesKeepTheirText() {
        List<List<Object>> rows = IntStream.range(0, 30_000)
                .mapToObj(k -> Rows.row(k, k % 7 == 0 ? "" : "text " + (k < 5000 ? k % 10 : k)))
                .toList();
        Location file = write(SIMPLE, rows, Map.of()).file();
        Filter stretches =
                Filter.bind(Predicate.or(Predicate.less("k", 20_000), Predicate.greater("k", 20_100)), SIMPLE);
        BatchBuilder copies = new BatchBuilder(SIMPLE);

        format().read(storage.open(file), new ReadRequest(SIMPLE, stretches, Batch.DEFAULT_ROWS))
                .drainTo(batch -> {
                    copies.append(batch, 0, batch.rowCount() / 2);
                    copies.append(batch, batch.rowCount() / 2, batch.rowCount() - batch.rowCount() / 2);
                });

        assertThat(copies.build().rows())
                .isEqualTo(
                        Stream.concat(rows.stream().limit(20_000), rows.stream().skip(20_101))
                                .toList());
    }

    /** Each of these files is small, and has one row among many that is not. */
    @Test
    final void aReadKeepsWithinItsAllowance() {
        RowType type =
                RowType.of(Field.of("text", DataTypes.STRING), Field.of("list", DataTypes.array(DataTypes.BIGINT)));
        for (List<Object> huge :
                List.of(Rows.row("x".repeat(9 << 20), List.of()), Rows.row("x", Collections.nCopies(1 << 20, 7L)))) {
            List<List<Object>> rows = new ArrayList<>(Collections.nCopies(1000, Rows.row("x", List.of())));
            rows.set(500, huge);
            Location file = write(type, rows, Map.of()).file();

            assertThatThrownBy(() -> countRowsWithin(6 << 20, List.of(file), type))
                    .hasMessageContaining("more than the 6 MB");
            // Together they are far past it, but only one is open at a time.
            assertThat(countRowsWithin(48 << 20, Collections.nCopies(8, file), type))
                    .isEqualTo(8000);
        }
    }

    private long countRowsWithin(long bytes, List<Location> files, RowType type) {
        return Allowance.within(bytes, () -> {
            long[] count = {0};
            BatchReader.concat(files, file -> format().read(storage.open(file), ReadRequest.of(type)))
                    .drainTo(batch -> count[0] += batch.rowCount());
            return count[0];
        });
    }

    @Test
    final void aCutFileIsCorrupt() throws IOException {
        Location file =
                write(SIMPLE, randomData(SEED).rows(SIMPLE, 500), Map.of()).file();
        byte[] whole = Files.readAllBytes(directory.resolve(file.name()));
        for (int length : new int[] {0, 3, 40, whole.length / 2, whole.length - 1}) {
            Files.write(directory.resolve(file.name()), Arrays.copyOf(whole, length));
            assertFails(ErrorCode.CORRUPT_FILE, () -> read(format(), file, ReadRequest.of(SIMPLE)), file.name());
        }
    }

    /** Not every format has checksums, so a changed byte may go unseen. It never causes another kind of failure. */
    @Test
    final void aChangedByteFailsWithTheFilesNameOrNotAtAll() throws IOException {
        RandomData data = randomData(SEED);
        RowType type = allTypes();
        String uncompressed = codecs().contains("none") ? "none" : "null";
        Location file = write(type, data.rows(type, 30), Map.of("file.compression", uncompressed))
                .file();
        byte[] whole = Files.readAllBytes(directory.resolve(file.name()));
        int failures = 0;
        for (int i = 0; i < 150; i++) {
            byte[] damaged = whole.clone();
            damaged[data.random().nextInt(whole.length)] = (byte) data.random().nextInt();
            Files.write(directory.resolve(file.name()), damaged);
            try (BatchReader reader = format().read(storage.open(file), ReadRequest.of(type))) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    batch.copy();
                }
            } catch (TarnException e) {
                assertThat(e).hasMessageContaining(file.name());
                failures++;
            }
        }
        assertThat(failures).isPositive();
    }
}
