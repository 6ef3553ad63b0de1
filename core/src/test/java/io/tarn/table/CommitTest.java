package io.tarn.table;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.batch;
import static io.tarn.testing.TableFixtures.catalog;
import static io.tarn.testing.TableFixtures.filesIn;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.prepare;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.operation.History;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.ObservedStorage.Moment;
import io.tarn.testing.Rows;
import io.tarn.testing.model.TableModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Commits are atomic, durable and never lost. */
final class CommitTest {
    private static final MemoryBudget MEMORY = new MemoryBudget(1 << 30, 2);

    @TempDir
    Path warehouse;

    private final ObservedStorage storage = new ObservedStorage();

    static Stream<TableDefinition> kinds() {
        return Stream.of(
                TableDefinition.of(keyValue().columns()),
                keyValue("bucket", "2", "num-sorted-run.compaction-trigger", "2"),
                keyValue("dynamic-bucket.target-row-num", "2", "num-sorted-run.compaction-trigger", "2"));
    }

    private Table create(TableDefinition definition) {
        return catalog(warehouse, storage, MEMORY).createTable(NAME, definition);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void everyFileIsSyncedBeforeASnapshotNamesIt(TableDefinition definition) {
        Table table = create(definition);
        Set<Location> unsynced = ConcurrentHashMap.newKeySet();
        List<List<Location>> unsyncedAtPublication = new ArrayList<>();
        storage.listen((operation, location, moment) -> {
            switch (operation) {
                case "create" -> unsynced.add(location);
                case "sync", "delete" -> unsynced.remove(location);
                case "createExclusively" -> unsyncedAtPublication.add(List.copyOf(unsynced));
                default -> {}
            }
        });
        insert(table, row(1, "a"), row(2, "b"), row(3, "c"));
        insert(table, row(1, "d"), row(4, "e"));
        table.planCompaction().run();

        assertThat(unsyncedAtPublication).hasSizeGreaterThanOrEqualTo(6).allMatch(List::isEmpty);
    }

    /** The JVM's recorder sees the real calls, which a wrapper of the storage cannot. */
    @Test
    void theDiskIsToldToKeepEveryFileAndDirectoryOfACommit(@TempDir Path scratch) throws IOException {
        Table table = catalog(warehouse).createTable(NAME, keyValue("changelog-producer", "input"));
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            insert(table, row(1, "a"));
            recording.dump(scratch.resolve("syncs.jfr"));
        }

        Path root = LocalStorage.pathOf(table.location());
        List<Path> synced = RecordingFile.readAllEvents(scratch.resolve("syncs.jfr")).stream()
                .sorted(Comparator.comparing(RecordedEvent::getEndTime))
                .map(event -> Path.of(event.getString("path")))
                .filter(path -> path.startsWith(root))
                .toList();
        int last = synced.size() - 1;
        assertThat(synced.get(last)).as("the directory with the new link").isEqualTo(root.resolve("snapshot"));
        assertThat(synced.get(last - 1).getParent())
                .as("the snapshot, before its link")
                .isEqualTo(synced.get(last));
        assertThat(filesIn(root))
                .filteredOn(file -> !file.startsWith("schema") && !file.startsWith("snapshot"))
                .hasSizeGreaterThan(5)
                .map(root::resolve)
                .allSatisfy(file -> assertThat(synced.subList(0, last - 1)).contains(file, file.getParent(), root));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void whicheverStorageCallFailsTheTableIsWhollyBeforeOrAfter(TableDefinition definition) {
        Catalog catalog = catalog(warehouse, storage, MEMORY);
        List<List<Object>> before = List.of(row(1, "a"), row(2, "b"));
        List<List<Object>> after = new ArrayList<>(List.of(row(1, "a"), row(2, "c"), row(3, "d")));
        if (definition.primaryKey().isEmpty()) {
            after.add(row(2, "b"));
        }
        AtomicInteger untilFailure = new AtomicInteger(-1);
        Set<Boolean> outcomes = new HashSet<>();
        for (int call = 0; untilFailure.get() < 0; call++) {
            TableName name = TableName.parse("t" + call);
            catalog.createTable(name, definition).write(Rows.batch(definition.columns(), before));
            Table table = catalog.table(name);
            untilFailure.set(call);
            storage.listen((operation, location, moment) -> {
                if (untilFailure.getAndDecrement() == 0) {
                    throw new TarnException(ErrorCode.STORAGE, "The disk failed.");
                }
            });
            boolean acknowledged = tryInsert(table, row(2, "c"), row(3, "d"));
            storage.listen((operation, location, moment) -> {});

            outcomes.add(acknowledged);
            assertThat(read(catalog.table(name)))
                    .as("call %d", call)
                    .containsExactlyInAnyOrderElementsOf(acknowledged ? after : before);
            assertThat(storage.openFiles()).as("call %d", call).isZero();
        }
        assertThat(outcomes).containsExactlyInAnyOrder(true, false);
    }

    private static boolean tryInsert(Table table, List<?>... rows) {
        try {
            insert(table, rows);
            return true;
        } catch (TarnException e) {
            assertThat(e.code()).isEqualTo(ErrorCode.STORAGE);
            return false;
        }
    }

    @Test
    void ofTwoWritersOfOneSnapshotTheLoserTakesTheNext() {
        Table table = create(keyValue());
        insert(table, row(1, "a"));
        AtomicBoolean raced = new AtomicBoolean();
        storage.listen((operation, location, moment) -> {
            if (operation.equals("createExclusively") && !raced.getAndSet(true)) {
                insert(catalog(warehouse).table(NAME), row(1, "rival"), row(2, "rival"));
            }
        });

        assertThat(table.newCommit()
                        .add(prepare(table, batch(table, row(1, "later"))))
                        .commit()
                        .orElseThrow()
                        .id())
                .isEqualTo(3);
        assertThat(read(table)).containsExactly(row(1, "later"), row(2, "rival"));
    }

    @Test
    void aLostReplyIsNeitherAFailureNorASecondCommit() {
        Table table = create(TableDefinition.of(keyValue().columns()));
        storage.listen((operation, location, moment) -> {
            if (operation.equals("createExclusively")
                    && moment == Moment.AFTER
                    && location.name().equals("snapshot-1")) {
                storage.listen((next, place, when) -> {});
                insert(catalog(warehouse).table(NAME), row(2, "meanwhile"));
                throw new TarnException(ErrorCode.STORAGE, "The reply was lost.");
            }
        });

        insert(table, row(1, "a"));

        assertThat(table.latestSnapshot().orElseThrow().id()).isEqualTo(2);
        assertThat(read(catalog(warehouse).table(NAME))).containsExactlyInAnyOrder(row(1, "a"), row(2, "meanwhile"));
    }

    @Test
    void anIdThatARollbackFreedIsReadAfresh() {
        Table table = create(keyValue());
        insert(table, row(1, "a"));
        insert(table, row(2, "undone"));
        assertThat(read(table)).hasSize(2);
        Table other = catalog(warehouse).table(NAME);
        History.of(other).rollbackTo(1);
        insert(other, row(3, "new"));

        assertThat(read(table.withOptions(Map.of("scan.snapshot-id", "2"))))
                .containsExactly(row(1, "a"), row(3, "new"));
        insert(table, row(4, "next"));
        assertThat(read(table)).containsExactly(row(1, "a"), row(3, "new"), row(4, "next"));
    }

    @Test
    void anUnknownOutcomeSaysSoAndDeletesNothing() {
        Table table = create(keyValue());
        Commit commit = table.newCommit().add(prepare(table, batch(table, row(1, "a"))));
        AtomicBoolean unreachable = new AtomicBoolean();
        storage.listen((operation, location, moment) -> {
            if (unreachable.get() || (operation.equals("createExclusively") && moment == Moment.AFTER)) {
                unreachable.set(true);
                throw new TarnException(ErrorCode.STORAGE, "The reply was lost.");
            }
        });
        assertThatThrownBy(commit::commit)
                .isInstanceOfSatisfying(
                        TarnException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.COMMIT_UNKNOWN));
        storage.listen((operation, location, moment) -> {});
        commit.abort();
        assertThat(read(table)).containsExactly(row(1, "a"));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void aCommittedMessageCanBeNeitherRepeatedNorAborted(TableDefinition definition) {
        Table table = create(definition.withOption("write-only", "true"));
        CommitMessage message = prepare(table, batch(table, row(1, "a")));
        table.newCommit().add(message).commit();
        insert(table, row(2, "b"));

        Commit repeat = table.newCommit().add(message);
        assertThatThrownBy(repeat::commit).hasMessageContaining("snapshot 1 has these files already");
        repeat.abort();
        assertThat(read(table)).containsExactlyInAnyOrder(row(1, "a"), row(2, "b"));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void abandonedWritesLeaveNoFiles(TableDefinition definition) {
        Table table = create(definition.withOption("write-buffer-size", "1 b"));
        try (TableWriter writer = table.newWriter()) {
            writer.write(batch(table, row(1, "a"), row(2, "b")));
            table.newCommit().add(writer.prepareCommit()).abort();
            writer.write(batch(table, row(3, "c")));
        }
        assertThat(table.newCommit().add(prepare(table)).commit()).isEmpty();
        assertThat(filesIn(warehouse)).containsExactly("default.db/t/schema/schema-0");
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void racingWritersLoseNothingAndTheLaterCommitWins(TableDefinition definition) {
        create(definition);
        NavigableMap<Long, List<List<Object>>> commits = new java.util.concurrent.ConcurrentSkipListMap<>();
        new Workers(4).forEach(4, writer -> {
            Table table = catalog(warehouse).table(NAME);
            for (int i = 0; i < 12; i++) {
                List<List<Object>> rows = List.of(row(i % 5, writer + "/" + i), row(100 + writer * 12 + i, "own"));
                CommitMessage message = prepare(table, Rows.batch(definition.columns(), rows));
                commits.put(
                        table.newCommit().add(message).commit().orElseThrow().id(), rows);
            }
        });

        Table table = catalog(warehouse).table(NAME);
        TableModel model = new TableModel(table.schema());
        commits.values().forEach(rows -> model.apply(Rows.batch(table.schema().columns(), rows)));
        assertThat(commits).hasSize(48);
        assertThat(read(table)).containsExactlyInAnyOrderElementsOf(model.rows());
    }

    @Test
    void overwritesReplaceExactlyTheirPartitions() {
        Table table = create(TableDefinition.of(keyValue().columns()).partitionedBy("v"));
        insert(table, row(1, "a"), row(2, ""), row(3, null));
        assertThat(table.newCommit().overwriteWrittenPartitions().commit()).isEmpty();

        table.newCommit().overwrite(Predicate.equal("v", "")).commit();
        assertThat(read(table)).containsExactlyInAnyOrder(row(1, "a"), row(3, null));

        CommitMessage outside = prepare(table, batch(table, row(4, "b")));
        assertThatThrownBy(() -> table.newCommit()
                        .add(outside)
                        .overwrite(Predicate.equal("v", "a"))
                        .commit())
                .hasMessageContaining("v=b");
        assertThatThrownBy(() -> table.newCommit().overwrite(Predicate.equal("k", 1)))
                .hasMessageContaining("whole partitions");

        table.newCommit().add(outside).overwriteAll().commit();
        assertThat(read(table)).containsExactly(row(4, "b"));
    }

    @Test
    void anEmptyOverwriteEmptiesAnUnpartitionedTable() {
        Table table = create(keyValue());
        insert(table, row(1, "a"));
        table.newCommit().overwriteWrittenPartitions().commit();
        assertThat(read(table)).isEmpty();
    }

    @Test
    void aChangedBucketCountNeverStoresAKeyTwice() {
        Table table = create(keyValue("bucket", "2"));
        List<?>[] rows = IntStream.range(0, 20).mapToObj(k -> row(k, "old")).toArray(List<?>[]::new);
        insert(table, rows);
        TableSchema old = table.schema();
        new SchemaStore(storage, table.location())
                .publish(new TableSchema(
                        1,
                        old.columns(),
                        old.highestFieldId(),
                        old.primaryKey(),
                        List.of(),
                        Map.of("bucket", "5"),
                        null,
                        0));

        insert(
                catalog(warehouse).table(NAME),
                IntStream.range(0, 20).mapToObj(k -> row(k, "new")).toArray(List<?>[]::new));
        assertThat(read(table)).hasSize(20).allMatch(row -> row.get(1).equals("new"));
        assertThat(read(catalog(warehouse).table(NAME), Predicate.equal("k", 7)))
                .containsExactly(row(7, "new"));
    }
}
