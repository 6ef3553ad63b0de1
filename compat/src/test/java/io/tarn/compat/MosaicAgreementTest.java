package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.mosaic.MosaicFormat;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.predicate.Predicate;
import io.tarn.storage.InputFile;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.testing.MemoryInput;
import io.tarn.testing.Python;
import io.tarn.testing.RandomData;
import io.tarn.testing.RandomPredicates;
import io.tarn.testing.Rows;
import io.tarn.testing.ThreeValuedLogic;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mosaic files pass both ways between Tarn and the format's makers' Python package. Parquet carries the expected rows. */
final class MosaicAgreementTest {
    private static final RowType TYPE = RowType.of(RandomData.allTypes().fields().stream()
                    .filter(column -> MosaicFormat.INSTANCE.objectionTo(column).isEmpty())
                    .toList())
            .including(List.of(
                    Field.of(
                            "deep",
                            DataTypes.array(DataTypes.map(DataTypes.INT, DataTypes.array(DataTypes.timestamp(3))))),
                    Field.of(
                            "maps",
                            DataTypes.map(DataTypes.STRING, DataTypes.map(DataTypes.DATE, DataTypes.BOOLEAN)))));

    /** Names like these get byte-pair coding, unless one is not ASCII. */
    private static final RowType WIDE = RowType.of(IntStream.range(0, 600)
            .mapToObj(i -> Field.of("sensor_" + (i * 7 % 600) + "_status_value", DataTypes.INT))
            .toList());

    private static final RowType NAMES = RowType.of(Stream.of("😀", "～", "é", "ê", "a b", "A")
            .map(name -> Field.of(name, DataTypes.STRING.notNull()))
            .toList());

    @TempDir
    static Path directory;

    private static List<Sample> samples;

    private record Sample(String name, RowType type, List<List<Object>> rows) {
        String statsColumns() {
            return type.fields().stream()
                    .filter(column -> column.type() instanceof ScalarType scalar
                            && !scalar.kind().isBinary()
                            && (scalar.kind() != TypeKind.DECIMAL || scalar.precision() <= 18))
                    .map(Field::name)
                    .collect(Collectors.joining(","));
        }

        void save(String suffix, FileFormat format, Map<String, String> options) throws IOException {
            Files.write(directory.resolve(name + "." + suffix), MemoryInput.write(format, type, rows, options));
        }

        List<Object> read(String layout, Filter filter) {
            InputFile file = new LocalStorage().open(Location.of(directory.resolve(name + ".python-" + layout)));
            return Rows.comparable(Rows.readAll(MosaicFormat.INSTANCE.read(file, new ReadRequest(type, filter, 100))));
        }
    }

    private static String checkedByPython;

    @BeforeAll
    static void exchangeFiles() throws IOException {
        RandomData data = new RandomData(7);
        List<List<Object>> few = data.rows(TYPE, 9);
        RowType large = TYPE.select(List.of("c4", "c10", "c13", "c22", "deep"));
        samples = List.of(
                new Sample("plain", TYPE, data.rows(TYPE, 700)),
                new Sample(
                        "dictionary",
                        TYPE,
                        IntStream.range(0, 600).mapToObj(i -> few.get(i / 70)).toList()),
                new Sample(
                        "constant",
                        TYPE,
                        IntStream.range(0, 20).mapToObj(i -> few.get(0)).toList()),
                new Sample("sparse", TYPE, List.of(few.get(1), Collections.nCopies(TYPE.size(), null), few.get(1))),
                new Sample("null", TYPE, List.of(Collections.nCopies(TYPE.size(), null))),
                new Sample("empty", TYPE, List.of()),
                new Sample("paged", large, data.rows(large, 12_000)),
                new Sample("wide", WIDE, data.rows(WIDE, 5)),
                new Sample("names", NAMES, data.rows(NAMES, 5)));
        for (Sample sample : samples) {
            sample.save("parquet", ParquetFormat.INSTANCE, Map.of());
            Files.writeString(directory.resolve(sample.name + ".stats"), sample.statsColumns());
            sample.save("tarn-default", MosaicFormat.INSTANCE, Map.of());
            sample.save("tarn-one-bucket", MosaicFormat.INSTANCE, Map.of("mosaic.num-buckets", "1"));
            sample.save(
                    "tarn-groups",
                    MosaicFormat.INSTANCE,
                    Map.of(
                            "mosaic.num-buckets",
                            "7",
                            "file.compression",
                            "none",
                            "file.block-size",
                            "40 kb",
                            "mosaic.stats-columns",
                            sample.statsColumns()));
        }
        checkedByPython = Python.run("compat/src/test/python/mosaic_agreement.py", directory);
    }

    @Test
    void theMakersReadTarnsRowsTypesAndStatistics() {
        assertThat(checkedByPython.lines()).hasSize(3 * samples.size()).allMatch(line -> line.endsWith(" agrees"));
        assertThat(checkedByPython).contains("paged.tarn-default (paged)", "paged.tarn-one-bucket (paged)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "paged", "groups"})
    void tarnReadsTheMakersFiles(String layout) {
        for (Sample sample : samples) {
            assertThat(sample.read(layout, Filter.ALL)).as(sample.name).isEqualTo(Rows.comparable(sample.rows));
        }
    }

    @Test
    void theMakersStatisticsSkipNoMatchingRow() {
        Sample sample = samples.get(1);
        RandomPredicates predicates = new RandomPredicates(new RandomData(1), TYPE, sample.rows);
        for (int i = 0; i < 100; i++) {
            Predicate predicate = predicates.next();
            assertThat(sample.read("groups", Filter.bind(predicate, TYPE)))
                    .as("%s", predicate)
                    .isEqualTo(Rows.comparable(sample.rows.stream()
                            .filter(row -> ThreeValuedLogic.holds(predicate, TYPE, row))
                            .toList()));
        }
    }
}
