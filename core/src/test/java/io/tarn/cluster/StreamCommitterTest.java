package io.tarn.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.operation.Upkeep;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.CommitMessage;
import io.tarn.table.RowChange;
import io.tarn.table.RowChangeWriter;
import io.tarn.table.Table;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.TableFixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamCommitterTest {
    @TempDir
    Path warehouse;

    private Table table(String... options) {
        return TableFixtures.catalog(warehouse).createTable(TableFixtures.NAME, TableFixtures.keyValue(options));
    }

    private static List<CommitMessage> step(Table table, int key, String value) {
        return List.of(
                TableFixtures.prepare(Shuffle.forWriter(table, 0, 1), TableFixtures.batch(table, List.of(key, value))));
    }

    @Test
    void aRepeatIsKnownByUserAndIdentifierEvenIfItsRowsWereWrittenAgain() {
        Table table = table();
        List<CommitMessage> first = step(table, 1, "stream");
        TableFixtures.insert(table, List.of(2, "other"));
        new StreamCommitter(table, "another job").commit(9, step(table, 3, "other"), null);
        Snapshot snapshot = new StreamCommitter(table, "job")
                .recommit(1, first, 70L)
                .snapshot()
                .orElseThrow();
        assertThat(List.of(snapshot.commitUser(), snapshot.commitIdentifier(), snapshot.watermark()))
                .isEqualTo(List.of("job", 1L, 70L));
        TableFixtures.insert(table, List.of(1, "later"));

        StreamCommitter restored = new StreamCommitter(table, "job");
        assertThat(restored.recommit(1, first, 70L).snapshot()).isEmpty();
        assertThat(restored.commit(1, first, 70L).snapshot()).isEmpty();
        assertThat(restored.commit(2, step(table, 4, "next"), 60L)
                        .snapshot()
                        .orElseThrow()
                        .watermark())
                .isEqualTo(70);
        assertThat(TableFixtures.read(table)).hasSize(4).contains(List.of(1, "later"));
    }

    @Test
    void aRepeatIsKnownAfterItsSnapshotExpired() {
        Table table = table("snapshot.num-retained.min", "1", "snapshot.num-retained.max", "1");
        List<CommitMessage> first = step(table, 1, "stream");
        new StreamCommitter(table, "job").commit(1, first, null);
        TableFixtures.insert(table, List.of(1, "later"));
        table.planCompaction().run();

        assertThat(new StreamCommitter(table, "job").recommit(1, first, null).snapshot())
                .isEmpty();
        assertThat(new StreamCommitter(table, "job").commitOrDiscard(1, step(table, 1, "replayed"), false))
                .isEmpty();
        assertThat(TableFixtures.read(table)).containsExactly(List.of(1, "later"));
        assertThat(TableFixtures.filesIn(warehouse))
                .filteredOn(name -> name.endsWith(".parquet"))
                .hasSize(1);
    }

    @Test
    void aRepeatIsKnownAfterItsSnapshotExpiredEvenIfTheJobDiedAsItCommitted() throws IOException {
        Table table = table("snapshot.num-retained.min", "1", "snapshot.num-retained.max", "1");
        new StreamCommitter(table, "job").commit(1, step(table, 1, "stream"), null);
        try (Stream<Path> files = Files.walk(warehouse)) {
            Files.delete(files.filter(file -> file.getParent().endsWith("stream"))
                    .findFirst()
                    .orElseThrow());
        }
        TableFixtures.insert(table, List.of(1, "later"));
        assertThat(TableFixtures.filesIn(warehouse)).noneMatch(name -> name.endsWith("/snapshot-1"));

        assertThat(new StreamCommitter(table, "job").commitOrDiscard(1, step(table, 1, "replayed"), false))
                .isEmpty();
        assertThat(TableFixtures.read(table)).containsExactly(List.of(1, "later"));
    }

    @Test
    void aWholeJobIsKnownAfterItsSnapshotExpired() {
        Table table = table("snapshot.num-retained.min", "1", "snapshot.num-retained.max", "1");
        Function<List<CommitMessage>, Optional<Snapshot>> job = messages -> new StreamCommitter(table, "job")
                .commitWhole(messages, UnaryOperator.identity(), null, 0)
                .snapshot();
        List<CommitMessage> first = step(table, 1, "first");
        assertThat(job.apply(first)).isPresent();
        new StreamCommitter(table, "stream").commit(1, step(table, 2, "other"), null);
        Upkeep.of(table).expireSnapshots();
        assertThat(TableFixtures.filesIn(warehouse)).noneMatch(name -> name.endsWith("/snapshot-1"));

        assertThat(job.apply(step(table, 1, "again"))).isEmpty();
        assertThat(job.apply(first)).isEmpty();

        assertThat(Upkeep.of(table).removeOrphanFiles()).isEmpty();
        assertThat(Upkeep.of(table).removeOrphanFiles(Instant.now().plusSeconds(5), Upkeep.Writers.STOPPED))
                .singleElement()
                .satisfies(file -> assertThat(file.location().name()).startsWith("stream-batch-"));
        assertThat(TableFixtures.read(table)).containsExactlyInAnyOrder(List.of(1, "first"), List.of(2, "other"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ofTwoLiveCommittersWithTheirOwnFilesOneCommits(boolean isWholeJob) {
        ObservedStorage storage = new ObservedStorage();
        Table table = TableFixtures.catalog(warehouse, storage, MemoryBudget.ofProcess())
                .createTable(TableFixtures.NAME, TableFixtures.keyValue());
        Function<List<CommitMessage>, Optional<Snapshot>> committer = messages -> isWholeJob
                ? new StreamCommitter(table, "job")
                        .commitWhole(messages, UnaryOperator.identity(), null, 0)
                        .snapshot()
                : new StreamCommitter(table, "job").commitOrDiscard(1, messages, false);
        List<CommitMessage> slow = step(table, 1, "slow");
        List<CommitMessage> quick = step(table, 1, "quick");
        AtomicBoolean isOvertaken = new AtomicBoolean();
        storage.listen((operation, location, moment) -> {
            if (operation.equals("createExclusively") && !isOvertaken.getAndSet(true)) {
                assertThat(committer.apply(quick)).isPresent();
            }
        });

        assertThat(committer.apply(slow)).isEmpty();
        assertThat(committer.apply(quick)).isEmpty();
        assertThat(committer.apply(step(table, 1, "late"))).isEmpty();

        assertThat(TableFixtures.read(table)).containsExactly(List.of(1, "quick"));
        assertThat(TableFixtures.filesIn(warehouse))
                .filteredOn(name -> name.endsWith(".parquet"))
                .hasSize(1);
    }

    @Test
    void aChangeThatIsWrittenAgainIsARepeatAndAnotherJobsIsAConflict() {
        Table table = table();
        TableFixtures.insert(table, List.of(1, "a"), List.of(2, "b"));
        Consumer<String> delete = user -> {
            RowChange change = table.editor().resume(RowChange.Operation.DELETE, 1);
            try (RowChangeWriter writer = change.newWriter()) {
                writer.delete(TableFixtures.batch(table, List.of(1, "a")));
                new StreamCommitter(table, user)
                        .commitChange(RowChange.Operation.DELETE, 1, List.of(writer.prepareCommit()));
            }
        };

        delete.accept("job");
        delete.accept("job");

        assertThatThrownBy(() -> delete.accept("another job"))
                .isInstanceOfSatisfying(
                        TarnException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.COMMIT_CONFLICT));
        assertThat(TableFixtures.read(table)).containsExactly(List.of(2, "b"));
        assertThat(TableFixtures.filesIn(warehouse))
                .filteredOn(name -> name.endsWith(".parquet"))
                .hasSize(2);
    }

    @Test
    void aJobFromAnOlderSavepointUsesItsIdentifiersAgain() {
        Table table = table();
        new StreamCommitter(table, "job").commit(8, step(table, 1, "before"), null);
        new StreamCommitter(table, "job").recommit(3, step(table, 1, "after"), null);
        assertThat(TableFixtures.read(table)).containsExactly(List.of(1, "after"));
    }

    @Test
    void aRestoredStepWhoseFilesAreGoneIsAnError() {
        Table table = table();
        List<CommitMessage> lost = step(table, 1, "a");
        table.newCommit().add(lost.get(0)).abort();
        assertThatThrownBy(() -> new StreamCommitter(table, "job").recommit(1, lost, null))
                .hasMessageContaining("is gone");
        assertThat(table.latestSnapshot()).isEmpty();
    }

    @Test
    void rowsThatAStoppedJobLeftHiddenAppearWhenItStartsAgain() throws Exception {
        Table table = table("deletion-vectors.enabled", "true");
        new StreamCommitter(table, "job").commit(1, step(table, 1, "a"), null);
        assertThat(TableFixtures.read(table)).isEmpty();
        try (BackgroundCompactor compactor = new BackgroundCompactor(table)) {
            new StreamCommitter(table, "job")
                    .leftovers()
                    .forEach(request -> compactor.submit(TableFixtures.shipped(request, CompactionRequest.class)));
            compactor.awaitIdle();
        }
        assertThat(TableFixtures.read(table)).containsExactly(List.of(1, "a"));
    }
}
