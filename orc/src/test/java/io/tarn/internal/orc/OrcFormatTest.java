package io.tarn.internal.orc;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.RowVector;
import io.tarn.error.ErrorCode;
import io.tarn.internal.concurrent.Allowance;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.ReadRequest;
import io.tarn.predicate.Predicate;
import io.tarn.storage.ByteRange;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.table.Table;
import io.tarn.testing.FileFormatContract;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class OrcFormatTest extends FileFormatContract {
    private static final RowType TIMES =
            RowType.of(Field.of("local", DataTypes.timestamp(3)), Field.of("zoned", DataTypes.timestampLtz(3)));

    private final TimeZone usualZone = TimeZone.getDefault();

    @Override
    protected FileFormat format() {
        return new OrcFormat();
    }

    @Override
    protected List<String> codecs() {
        return List.of("zstd", "snappy", "zlib", "lz4", "lzo", "none");
    }

    @Override
    protected Map<String, String> smallParts() {
        return Map.of("orc.stripe.size", "1 kb", "orc.row.index.stride", "1000");
    }

    @Override
    protected RandomData randomData(long seed) {
        return new RandomData(seed).withoutLastSecondOf1969();
    }

    @Test
    void nullElementsCountAgainstAnAllowance() {
        RowType type = RowType.of(
                Field.of("lists", DataTypes.array(DataTypes.array(DataTypes.BIGINT))),
                Field.of("map", DataTypes.map(DataTypes.INT, DataTypes.array(DataTypes.BIGINT))));
        List<Long> nulls = Collections.nCopies(1 << 18, null);
        for (List<Object> huge : List.of(row(List.of(nulls), null), row(null, Map.of(1, nulls)))) {
            List<List<Object>> rows = new ArrayList<>(Collections.nCopies(9000, row(null, null)));
            rows.set(0, row(List.of(Arrays.asList(null, 1L)), Map.of(2, Arrays.asList(3L, null))));
            rows.set(8000, huge);
            Location file = write(type, rows, Map.of()).file();
            Supplier<List<List<Object>>> reading = () -> {
                BatchBuilder all = new BatchBuilder(type);
                format().read(new LocalStorage().open(file), ReadRequest.of(type))
                        .drainTo(batch -> all.append(batch, 0, batch.rowCount()));
                return all.build().rows();
            };

            assertThatThrownBy(() -> Allowance.within(6 << 20, reading)).hasMessageContaining("more than the 6 MB");
            assertThat(Allowance.within(48 << 20, reading)).isEqualTo(reading.get());
        }
    }

    @Test
    void onlyColumnsWhoseTextSeldomRepeatsGoWithoutADictionary() {
        BatchBuilder rows = new BatchBuilder(RowType.of(
                Field.of("Key", DataTypes.STRING),
                Field.of("kind", DataTypes.STRING),
                Field.of("keys", DataTypes.array(DataTypes.STRING)),
                Field.of("a,b", DataTypes.STRING),
                Field.of("n", DataTypes.INT)));
        IntStream.range(0, 2000).forEach(i -> rows.add("k" + i, "k" + i % 900, List.of("k" + i), "k" + i, i));
        Batch batch = rows.build();

        assertThat(DistinctText.columnsOf(batch)).isEqualTo("Key,keys");
        Location file = write(batch.type(), batch.rows(), Map.of()).file();
        assertThat(read(format(), file, ReadRequest.of(batch.type()))).isEqualTo(batch.rows());
    }

    @Test
    void theFieldsOfARowThatIsNullThroughoutAreNull() {
        RowType type = RowType.of(Field.of("r", DataTypes.row(Field.of("x", DataTypes.INT))));
        Location file = write(type, List.of(row((Object) null), row((Object) null)), Map.of())
                .file();

        List<Boolean> nulls = new ArrayList<>();
        format().read(new LocalStorage().open(file), ReadRequest.of(type))
                .drainTo(batch -> IntStream.range(0, batch.rowCount())
                        .forEach(i ->
                                nulls.add(((RowVector) batch.column(0)).field(0).isNull(i))));
        assertThat(nulls).containsExactly(true, true);
    }

    @AfterEach
    void restoreZone() {
        TimeZone.setDefault(usualZone);
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void timestampsWrittenInOneZoneReadInAnother(String legacy) {
        Map<String, String> options = Map.of("orc.timestamp-ltz.legacy.type", legacy);
        List<Object> noon = row(LocalDateTime.parse("2024-05-01T12:00"), Instant.parse("2024-05-01T04:00:00Z"));
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Shanghai"));
        Location file = write(TIMES, List.of(noon), options).file();

        TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
        Filter both = Filter.bind(
                Predicate.and(Predicate.equal("local", noon.get(0)), Predicate.equal("zoned", noon.get(1))), TIMES);
        assertThat(read(format().configured(options), file, new ReadRequest(TIMES, both, 10)))
                .containsExactly(noon);
    }

    @Test
    void timesThatWouldChangeAreRefused() {
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        LocalDateTime skipped = LocalDateTime.parse("2020-03-08T02:30");
        List<List<Object>> rows = List.of(row(skipped, skipped.toInstant(ZoneOffset.UTC)));
        assertFails(ErrorCode.INVALID_DATA, () -> write(TIMES, rows, Map.of()), "Column zoned", "legacy.type");
        assertReads(
                write(TIMES, rows, Map.of("orc.timestamp-ltz.legacy.type", "false"))
                        .file(),
                ReadRequest.of(TIMES),
                rows);

        List<List<Object>> late = List.of(row(LocalDateTime.parse("1969-12-31T23:59:59.5"), null));
        assertFails(ErrorCode.INVALID_DATA, () -> write(TIMES, late, Map.of()), "Column local", "1969");
    }

    @Test
    void charKeepsItsTrailingSpacesAndGainsNone() {
        RowType type = RowType.of(Field.of("c", DataTypes.character(4)));
        List<List<Object>> rows = List.of(row("a"), row("a "), row("a   "), row(""));
        assertReads(write(type, rows, Map.of()).file(), ReadRequest.of(type), rows);
    }

    @Test
    void stripesAndRowGroupsThatCannotMatchAreNotDecoded() {
        List<List<Object>> rows =
                IntStream.range(0, 9000).mapToObj(i -> row(i, "v" + i)).toList();
        Filter two = Filter.bind(Predicate.or(Predicate.equal("k", 1200), Predicate.equal("v", "v7200")), SIMPLE);
        Filter last = Filter.bind(Predicate.equal("k", 8999), SIMPLE);
        Location oneStripe =
                write(SIMPLE, rows, Map.of("orc.row.index.stride", "1000")).file();
        Location manyStripes =
                write(SIMPLE, rows, Map.of("orc.stripe.size", "1 kb")).file();

        assertThat(decodedRows(oneStripe, last)).isEqualTo(1000);
        assertThat(decodedRows(manyStripes, last)).isEqualTo(1500);
        assertReads(
                oneStripe,
                new ReadRequest(RowType.of(ReadRequest.POSITION, SIMPLE.field(0)), two, 300),
                List.of(row(1200L, 1200), row(7200L, 7200)));
    }

    private static int decodedRows(Location file, Filter filter) {
        try (OrcDataFile orc = OrcDataFile.open(new LocalStorage().open(file))) {
            return Rows.readAll(
                            orc.readCandidates(new ByteRange(0, Long.MAX_VALUE), new ReadRequest(SIMPLE, filter, 1000)))
                    .size();
        }
    }

    @Test
    void aUnionIsRefusedByNameWhileOtherColumnsRead() throws IOException {
        TypeDescription schema = TypeDescription.fromString("struct<either:uniontype<int,string>,k:int>");
        Location file = Location.of(directory.resolve("union"));
        try (OutputFile output = new LocalStorage().create(file);
                Writer writer = OrcFile.createWriter(
                        OneFileSystem.PATH,
                        OrcFile.writerOptions(new Configuration(false))
                                .setSchema(schema)
                                .fileSystem(new OneFileSystem(output)))) {
            VectorizedRowBatch batch = schema.createRowBatch();
            ((LongColumnVector) batch.cols[1]).vector[batch.size++] = 7;
            writer.addRowBatch(batch);
        }

        try (OrcDataFile orc = OrcDataFile.open(new LocalStorage().open(file))) {
            assertFails(ErrorCode.UNSUPPORTED, orc::type, "Column either", "uniontype");
        }
        assertReads(file, ReadRequest.of(SIMPLE), List.of(row(7, null)));
    }

    @Test
    void aNewTableStoresInstantsUnshiftedAndLeavesNoSideFiles() {
        Table table = TableFixtures.catalog(directory)
                .createTable(TableFixtures.NAME, TableFixtures.keyValue("file.format", "orc"));
        TableFixtures.insert(table, row(1, "a"));

        assertThat(table.schema().options()).containsEntry("orc.timestamp-ltz.legacy.type", "false");
        assertThat(TableFixtures.read(table)).containsExactly(row(1, "a"));
        assertThat(TableFixtures.filesIn(directory))
                .anyMatch(name -> name.endsWith(".orc"))
                .noneMatch(name -> name.endsWith(".crc"));
    }
}
