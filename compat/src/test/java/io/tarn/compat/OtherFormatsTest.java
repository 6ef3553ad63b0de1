package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.datafile.FileFormats;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.apache.paimon.schema.SchemaChange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** ORC and Avro data files. */
class OtherFormatsTest extends BothEngines {
    private static final long SEED = Long.getLong("tarn.seed", 1);
    private static final String LEGACY = "orc.timestamp-ltz.legacy.type";

    private SharedTable shared(TableDefinition definition, Engine... engines) throws Exception {
        return new SharedTable(
                NAME,
                definition,
                SEED,
                new RandomData(SEED).withoutLastSecondOf1969().withoutEmoji(),
                engines);
    }

    private static TableDefinition ofAllTypes(TableKind kind, String format) {
        List<Field> columns = RandomData.allTypes().fields().stream()
                .filter(column -> FileFormats.named(format).objectionTo(column).isEmpty())
                .toList();
        return kind.of(DataTypes.BIGINT, DataTypes.STRING, columns)
                .withOptions(Map.of("file.format", format, LEGACY, "false"));
    }

    @ParameterizedTest
    @CsvSource({"orc, APPEND", "orc, FIXED_BUCKETS", "avro, APPEND", "avro, FIXED_BUCKETS"})
    void bothTakeTurnsOnEveryType(String format, TableKind kind) throws Exception {
        SharedTable table = kind == TableKind.APPEND
                ? shared(ofAllTypes(kind, format), tarn, paimon)
                : shared(ofAllTypes(kind, format), paimon, tarn);
        table.takeTurns(20);
        table.verifyFiltersOnEveryColumn();

        assertThat(filesOf(NAME).stream().map(Path::toString).filter(name -> name.contains("data-")))
                .isNotEmpty()
                .allMatch(name -> name.endsWith("." + format));
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "avro"})
    void eachPrunesRightlyByTheOthersStatistics(String format) throws Exception {
        SharedTable table = shared(ofAllTypes(TableKind.APPEND, format).withOption("write-only", "true"), tarn, paimon);
        for (int i = 0; i < 2; i++) {
            table.write(tarn, 3);
            table.write(paimon, 3);
        }
        table.verifyFiltersOnEveryColumn();
    }

    @ParameterizedTest
    @CsvSource({
        "orc, deletion-vectors.enabled, true",
        "avro, deletion-vectors.enabled, true",
        "orc, file.compression, zlib",
        "orc, file.compression, lz4",
        "orc, file.compression, lzo",
        "orc, file.compression, snappy",
        "orc, file.compression, none",
        "avro, file.compression, snappy",
        "avro, file.compression, deflate",
        "avro, file.compression, null"
    })
    void bothTakeTurnsWithAnOption(String format, String key, String value) throws Exception {
        TableDefinition definition = TableKind.FIXED_BUCKETS
                .simple()
                .withOption("file.format", format)
                .withOption(key, value);
        SharedTable table = shared(definition, tarn, paimon);
        for (Engine writer : List.of(tarn, paimon, tarn, paimon)) {
            table.write(writer, 60);
        }
        table.verify();
    }

    @Test
    void formatsMixInOneTable() throws Exception {
        SharedTable table = shared(TableKind.FIXED_BUCKETS.simple().withOption("write-only", "true"), paimon, tarn);
        for (String format : List.of("orc", "avro", "parquet")) {
            paimon.alter(NAME, SchemaChange.setOption("file.format", format));
            table.write(tarn, 30);
            table.write(paimon, 30);
            table.verify();
            assertThat(filesOf(NAME)).anyMatch(file -> file.toString().endsWith(format));
        }
        table.compact(tarn);
        table.verify();
    }

    @Test
    void withAnOrcTableOfPaimon13() throws Exception {
        shared(ofAllTypes(TableKind.FIXED_BUCKETS, "orc"), OldPaimon.engine(warehouse), tarn)
                .takeTurns(30);
    }

    /** Paimon's own filters lose rows of such a table outside UTC, so it only reads all of them. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void orcFilesWithShiftedInstantsArePrunedRightly(boolean oldRelease) throws Exception {
        Engine writer = oldRelease ? OldPaimon.engine(warehouse) : paimon;
        SharedTable table = shared(
                ofAllTypes(TableKind.APPEND, "orc").withOptions(Map.of(LEGACY, "true", "write-only", "true")), tarn);
        for (Engine engine : List.of(writer, writer, writer, tarn)) {
            table.write(engine, 2);
        }
        for (int i = 0; i < 3; i++) {
            table.verifyFiltersOnEveryColumn();
        }
        assertThat(Rows.sorted(writer.read(NAME))).isEqualTo(Rows.sorted(tarn.read(NAME)));
    }

    @Test
    void paimonsPaddedCharIsFoundAsItReads() throws Exception {
        paimon.create(
                NAME, TableDefinition.of(Field.of("c", DataTypes.character(4))).withOption("file.format", "orc"));
        paimon.write(NAME, Engine.Change.inserts(List.of(row("a"))));
        tarn.write(NAME, Engine.Change.inserts(List.of(row("a"))));

        assertThat(paimon.read(NAME)).containsExactly(row("a"), row("a"));
        assertThat(tarn.read(NAME, Predicate.equal("c", "a"))).containsExactly(row("a"), row("a"));
    }

    /** Paimon's ORC filters order text as UTF-16 against bounds in UTF-8, which is why the random text has no emoji. */
    @Test
    void textThatPaimonsOrcFilterLosesIsFound() throws Exception {
        paimon.create(NAME, TableDefinition.of(Field.of("s", DataTypes.STRING)).withOption("file.format", "orc"));
        paimon.write(NAME, Engine.Change.inserts(List.of(row("a"), row("～"), row("😀"))));

        assertThat(paimon.read(NAME, Predicate.equal("s", "～"))).isEmpty();
        assertThat(tarn.read(NAME, Predicate.equal("s", "～"))).containsExactly(row("～"));
    }

    /** Paimon misreads its own ORC timestamps from before 1582, by the days between the two calendars. */
    @ParameterizedTest
    @CsvSource({"America/New_York, true", "America/New_York, false", "UTC, true"})
    void earlyTimesInOrcReadAsWritten(String zone, String legacy) throws Exception {
        TimeZone usual = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        try {
            tarn.create(
                    NAME,
                    TableDefinition.of(
                                    Field.of("d", DataTypes.DATE),
                                    Field.of("t", DataTypes.timestamp(6)),
                                    Field.of("z", DataTypes.timestampLtz(6)))
                            .withOptions(Map.of("file.format", "orc", LEGACY, legacy)));
            List<List<Object>> rows = Stream.of(
                            "2020-11-01T01:30",
                            "1969-12-31T23:59:58.5",
                            "1850-01-01T00:00:00.000001",
                            "1000-01-01T12:00")
                    .map(LocalDateTime::parse)
                    .map(time -> row(time.toLocalDate(), time, time.toInstant(ZoneOffset.UTC)))
                    .toList();
            tarn.overwrite(NAME, rows);
            assertBothRead(rows, Predicate.and());
            paimon.overwrite(NAME, rows);
            assertThat(tarn.read(NAME)).isEqualTo(rows);
            for (List<Object> row : rows) {
                assertThat(tarn.read(NAME, Predicate.equal("t", row.get(1)))).containsExactly(row);
                assertThat(tarn.read(NAME, Predicate.equal("z", row.get(2)))).containsExactly(row);
            }
        } finally {
            TimeZone.setDefault(usual);
        }
    }
}
