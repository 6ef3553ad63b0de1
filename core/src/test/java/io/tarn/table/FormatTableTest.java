package io.tarn.table;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.batch;
import static io.tarn.testing.TableFixtures.filesIn;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.options;
import static io.tarn.testing.TableFixtures.prepare;
import static io.tarn.testing.TableFixtures.read;
import static io.tarn.testing.TableFixtures.shipped;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.catalog.Catalog;
import io.tarn.data.BatchReader;
import io.tarn.data.RowKind;
import io.tarn.error.ErrorCode;
import io.tarn.operation.TablePartitions;
import io.tarn.operation.Upkeep;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import io.tarn.testing.FaultSweep;
import io.tarn.testing.FormatTableFaults;
import io.tarn.testing.MemoryObjects;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.Warehouses;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

final class FormatTableTest {
    private static final LocalDate LEAP = LocalDate.of(2024, 2, 29);
    private static final LocalDate NEXT = LEAP.plusDays(1);
    private static final TableDefinition DAYS = TableDefinition.of(
                    Field.of("id", DataTypes.INT), Field.of("day", DataTypes.DATE), Field.of("v", DataTypes.STRING))
            .withOption("type", "format-table");

    @TempDir
    Path directory;

    private final ObservedStorage storage = new ObservedStorage();
    private Catalog catalog;
    private Path files;

    @BeforeEach
    void open() {
        catalog = Warehouses.open(Warehouses.files(Location.of(directory.resolve("warehouse"))), storage);
        files = directory.resolve("files");
    }

    @AfterEach
    void nothingStaysOpen() {
        assertThat(storage.openFiles()).isZero();
    }

    private Table create(TableDefinition definition, String pairs) {
        return catalog.createTable(
                NAME, definition.withOption("path", files.toString()).withOptions(options(pairs)));
    }

    private void put(String path, String content) throws IOException {
        Files.createDirectories(files.resolve(path).getParent());
        Files.writeString(files.resolve(path), content);
    }

    @ParameterizedTest
    @CsvSource({
        "parquet, compression=snappy, .parquet",
        "mosaic, compression=zstd, .mosaic",
        "csv, header=true, .csv",
        "csv, compression=gzip, .csv.gz",
        "json, file.compression=zstd, .json.zst",
        "json, format-table.file.compression=bzip2, .json.bz2"
    })
    void aPartitionColumnMayStandAnywhere(String format, String option, String suffix) {
        Table table = create(DAYS.partitionedBy("day"), "file.format=" + format + " " + option);
        table.newCommit()
                .add(shipped(
                        prepare(
                                table,
                                batch(
                                        table,
                                        row(1, LEAP, "a"),
                                        row(2, NEXT, "b"),
                                        row(3, null, null),
                                        row(4, LEAP, "d"))),
                        CommitMessage.class))
                .commit();

        assertThat(filesIn(files))
                .map(name -> name.replaceFirst("data-[-0-9a-f]{36}-\\d", ""))
                .containsExactly(
                        "day=2024-02-29/" + suffix, "day=2024-03-01/" + suffix, "day=__DEFAULT_PARTITION__/" + suffix);
        assertThat(read(table, Predicate.equal("day", LEAP))).containsExactly(row(1, LEAP, "a"), row(4, LEAP, "d"));
        assertThat(read(table, Predicate.or(Predicate.isNull("day"), Predicate.equal("v", "b"))))
                .containsExactly(row(2, NEXT, "b"), row(3, null, null));
        Scan scan = table.newScan().select("v", "day").filter(Predicate.equal("id", 4));
        assertThat(Rows.readAll(BatchReader.concat(scan.plan(), split -> scan.read(shipped(split, Split.class)))))
                .containsExactly(row("d", LEAP));
        assertThat(Rows.readAll(table.newScan().select("day").read()))
                .containsExactly(row(LEAP), row(LEAP), row(NEXT), row((Object) null));
        assertThat(Rows.readAll(table.newScan().select().read())).hasSize(4);
    }

    @Test
    void anOverwriteWithoutRowsEmptiesOnlyWhatItNames() throws IOException {
        Table table = create(DAYS.partitionedBy("day"), "file.format=csv");
        insert(table, row(1, LEAP, "a"), row(2, NEXT, "b"));
        put("day=2024-02-29/_SUCCESS", "");
        table.newCommit().add(prepare(table)).overwriteWrittenPartitions().commit();
        assertThat(read(table)).hasSize(2);
        table.newCommit().overwrite(Predicate.equal("day", LEAP)).commit();
        assertThat(read(table)).containsExactly(row(2, NEXT, "b"));
        table.newCommit().overwriteAll().commit();
        assertThat(filesIn(files)).containsExactly("day=2024-02-29/_SUCCESS");

        Table whole = catalog.createTable(TableName.parse("whole"), DAYS);
        insert(whole, row(1, LEAP, "a"));
        whole.newCommit().overwriteWrittenPartitions().commit();
        assertThat(read(whole)).isEmpty();
    }

    @Test
    void readsAndOverwritesBothSpellingsOfADate() throws IOException {
        put("day=" + LEAP.toEpochDay() + "/a", "1,number\n");
        put("day=2024-02-29/deeper/b.txt", "2,text\n");
        put("day=2024-02-29/_temporary/c", "junk");
        put("day=2024-02-29/.d.crc", "junk");
        put("day=__HIVE_DEFAULT_PARTITION__/e", "5,none\n");
        put("stray", "junk");
        put("other=1/f", "junk");
        Table table = create(DAYS.partitionedBy("day"), "file.format=csv");
        assertThat(read(table)).containsExactly(row(1, LEAP, "number"), row(2, LEAP, "text"), row(5, null, "none"));
        assertThat(read(table, Predicate.equal("day", LEAP))).hasSize(2);
        assertThat(new TablePartitions(table).list(Predicate.and()).rows())
                .containsExactly(row((Object) null), row(LEAP));

        table.newCommit()
                .add(prepare(table, batch(table, row(3, LEAP, "new"))))
                .overwriteWrittenPartitions()
                .commit();
        assertThat(read(table)).containsExactly(row(3, LEAP, "new"), row(5, null, "none"));

        put("day=20240229/g", "");
        assertFails(ErrorCode.INVALID_DATA, () -> read(table), "day=20240229");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyPartitionValueComesBack(boolean valuesOnly) {
        RowType columns = RowType.of(
                Field.of("v", DataTypes.INT),
                Field.of("_s", DataTypes.STRING),
                Field.of("t", DataTypes.timestamp(6)),
                Field.of("n", DataTypes.decimal(5, 2)),
                Field.of("c", DataTypes.time(3)),
                Field.of("b", DataTypes.BOOLEAN));
        Table table = create(
                TableDefinition.of(columns).partitionedBy("_s", "t", "n", "c", "b"),
                "type=format-table format-table.partition-path-only-value=" + valuesOnly);
        List<List<Object>> rows = Stream.of("..", "_x", "a/b=c%2F", " é+", null)
                .map(text -> row(
                        1, text, LEAP.atTime(1, 2), new java.math.BigDecimal("-1.50"), java.time.LocalTime.NOON, true))
                .toList();
        table.write(Rows.batch(table.schema().columns(), rows));
        assertThat(read(table)).containsExactlyInAnyOrderElementsOf(rows);
        assertFails(ErrorCode.INVALID_DATA, () -> insert(table, row(1, "", null, null, null, null)), "_s", "NULL");
    }

    @Test
    void readsPaimonsSpellingsOfTimes() throws IOException {
        put("t=2024-02-29T01%3A02/c=1000/a", "1\n");
        Table table = create(
                TableDefinition.of(
                                Field.of("v", DataTypes.INT),
                                Field.of("t", DataTypes.timestamp(3)),
                                Field.of("c", DataTypes.time(0)))
                        .partitionedBy("t", "c"),
                "type=format-table file.format=csv");
        assertThat(read(table)).containsExactly(row(1, LEAP.atTime(1, 2), java.time.LocalTime.of(0, 0, 1)));
    }

    @Test
    void listsNoDirectoryThatAFilterRulesOut() {
        Table table = create(DAYS.partitionedBy("day", "v"), "file.format=parquet");
        insert(table, row(1, LEAP, "a"), row(2, LEAP, "b"), row(3, NEXT, "a"));
        List<String> listed = new CopyOnWriteArrayList<>();
        storage.listen((operation, location, moment) -> {
            if (operation.equals("list") && moment == ObservedStorage.Moment.BEFORE) {
                listed.add(location.name());
            }
        });
        assertThat(read(
                        table,
                        Predicate.or(
                                Predicate.and(Predicate.less("day", NEXT), Predicate.equal("v", "b")),
                                Predicate.isNull("day"))))
                .containsExactly(row(2, LEAP, "b"));
        assertThat(listed).containsExactly("files", "day=2024-02-29", "v=b");
    }

    @Test
    void findsOtherWritersColumnsByName() {
        RowType theirs = RowType.of(
                Field.of("extra", DataTypes.INT), Field.of("V", DataTypes.STRING), Field.of("ID", DataTypes.SMALLINT));
        Table table = create(DAYS, "file.format=parquet");
        Table other = catalog.createTable(
                TableName.parse("other"),
                TableDefinition.of(theirs).withOptions(table.schema().options()));
        insert(other, row(0, "a", (short) 1), row(0, "b", (short) 2));
        assertThat(read(table, Predicate.equal("id", 2))).containsExactly(row(2, null, "b"));

        Table strict = catalog.createTable(
                TableName.parse("strict"),
                TableDefinition.of(Field.of("day", DataTypes.DATE.notNull()))
                        .withOptions(table.schema().options()));
        assertFails(ErrorCode.INVALID_DATA, () -> read(strict), "day", ".parquet");
    }

    @Test
    void splitsLargeTextFilesAndRollsNewOnes() {
        Table table = create(DAYS, "file.format=csv source.split.target-size=10kb target-file-size=100kb");
        List<List<Object>> rows = IntStream.range(0, 3000)
                .mapToObj(i -> row(i, LEAP, "x".repeat(40)))
                .toList();
        table.write(
                Rows.batch(table.schema().columns(), rows),
                Rows.batch(table.schema().columns(), rows));
        assertThat(table.newScan().plan()).hasSizeGreaterThan(30);
        assertThat(table.newScan().plan().stream().mapToInt(Split::fileCount).sum())
                .isEqualTo(filesIn(files).size())
                .isEqualTo(2);
        assertThat(read(table))
                .isEqualTo(Stream.concat(rows.stream(), rows.stream()).toList());
    }

    @Test
    void writesManyPartitionsInLittleMemory() {
        Table table = create(DAYS.partitionedBy("day"), "write-buffer-size=100kb");
        List<List<Object>> rows = IntStream.range(0, 8000)
                .mapToObj(i -> row(i, LEAP.plusDays(i % 30), "v" + i))
                .toList();
        try (TableWriter writer = table.newWriter()) {
            for (int from = 0; from < rows.size(); from += 1000) {
                writer.write(Rows.batch(table.schema().columns(), rows.subList(from, from + 1000)));
                assertThat(storage.openFiles()).isEqualTo(1);
            }
            assertThat(filesIn(files)).hasSizeGreaterThan(10);
            assertThat(read(table)).isEmpty();
            table.newCommit().add(writer.prepareCommit()).commit();
            writer.write(batch(table, row(0, LEAP, "never handed over")));
        }
        assertThat(Rows.sorted(read(table))).isEqualTo(Rows.sorted(rows));
        assertThat(filesIn(files)).allMatch(name -> name.startsWith("day="));
    }

    @Test
    void commitsAMessageOnceAndOnlyWhereItBelongs() {
        Table table = create(DAYS.partitionedBy("day"), "file.format=json");
        CommitMessage message = prepare(table, batch(table, row(1, LEAP, "a")));
        assertFails(
                ErrorCode.INVALID_DATA,
                () -> table.newCommit()
                        .add(message)
                        .overwrite(Predicate.equal("day", NEXT))
                        .commit(),
                "2024-02-29");
        table.newCommit().add(message).commit();
        Commit again = table.newCommit().add(message).overwriteAll();
        assertFails(ErrorCode.ALREADY_EXISTS, again::commit, "before");
        again.abort();
        assertThat(read(table)).hasSize(1);

        table.newCommit().add(prepare(table, batch(table, row(2, LEAP, "b")))).abort();
        assertThat(filesIn(files)).hasSize(1);
    }

    @Test
    void refusesByNameWhatItLacks() {
        Table table = create(DAYS, "file.format=csv");
        assertFails(ErrorCode.UNSUPPORTED, () -> table.newScan().atSnapshot(1), "format table", "time travel");
        assertFails(ErrorCode.UNSUPPORTED, () -> table.withOptions(options("scan.tag-name=v1")), "time travel");
        assertFails(ErrorCode.UNSUPPORTED, () -> table.withOptions(options("incremental-between=1,2")), "incremental");
        assertFails(ErrorCode.UNSUPPORTED, table::newStreamScan, "streaming");
        assertFails(ErrorCode.UNSUPPORTED, table::editor, "row-level");
        assertFails(
                ErrorCode.UNSUPPORTED,
                () -> table.write(batch(table, row(1, LEAP, "a")).withKind(RowKind.DELETE)),
                "row-level");
        assertFails(ErrorCode.UNSUPPORTED, () -> catalog.table("t$branch_b"), "branches");
        assertFails(ErrorCode.UNSUPPORTED, () -> catalog.table("t$files"), "system tables");
        assertFails(ErrorCode.UNSUPPORTED, () -> Upkeep.of(table).removeOrphanFiles(), "upkeep");
        assertFails(ErrorCode.UNSUPPORTED, () -> catalog.alterTable(NAME, SchemaChange.dropColumn("day")), "drop");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> catalog.alterTable(NAME, new SchemaChange.SetOption("file.format", "json")),
                "cannot change");
        assertFails(
                ErrorCode.UNSUPPORTED,
                () -> catalog.alterTable(NAME, SchemaChange.addColumn("n", DataTypes.INT)),
                "a field short");
        TableName other = TableName.parse("other");
        assertFails(
                ErrorCode.UNSUPPORTED,
                () -> catalog.createTable(other, DAYS.withOption("file.format", "avro")),
                "avro");
        assertFails(
                ErrorCode.INVALID_ARGUMENT, () -> catalog.createTable(other, DAYS.withPrimaryKey("id")), "primary key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"file.format=parquet", "file.format=json", "file.format=csv csv.mode=permissive"})
    void oldFilesLackAnAddedColumn(String pairs) {
        insert(create(DAYS, pairs), row(1, LEAP, "a"));
        assertThat(read(catalog.alterTable(NAME, SchemaChange.addColumn("n", DataTypes.INT))))
                .containsExactly(row(1, LEAP, "a", null));
    }

    @Test
    void neverDeletesAnotherTable() {
        Table table = create(DAYS, "file.format=csv");
        Catalog inner = TableFixtures.catalog(files);
        Table victim = inner.createTable(NAME, keyValue());
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> table.newCommit().overwriteAll().commit(),
                "another table");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> inner.createTable(TableName.parse("u"), DAYS.withOption("path", victim.location() + "/x")),
                "inside the table");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> inner.createTable(TableName.parse("u"), DAYS.withOption("path", files.toString())),
                "own database");
    }

    @ParameterizedTest
    @EnumSource
    void aFailedWriteLosesNoOldRowAndShowsNoPartOfAFile(FormatTableFaults.Write write) {
        for (Location warehouse : List.of(Location.of(directory), MemoryObjects.newBucket())) {
            try (FaultSweep sweep = new FaultSweep(Warehouses.files(warehouse))) {
                new FormatTableFaults(sweep).run(write, warehouse.scheme().equals("memory") ? 1000 : 6);
            }
        }
    }
}
