package io.tarn.table;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.batch;
import static io.tarn.testing.TableFixtures.catalog;
import static io.tarn.testing.TableFixtures.filesIn;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.liveFiles;
import static io.tarn.testing.TableFixtures.prepare;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.RowKind;
import io.tarn.internal.commit.Committer;
import io.tarn.internal.commit.Delta;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.SortedRun;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.internal.table.StoredTable;
import io.tarn.internal.write.WrittenFiles;
import io.tarn.schema.TableDefinition;
import io.tarn.snapshot.CommitKind;
import io.tarn.testing.ObservedStorage;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CompactionTest {
    @TempDir
    Path warehouse;

    private final ObservedStorage storage = new ObservedStorage();

    private Table create(TableDefinition definition) {
        return catalog(warehouse, storage, new MemoryBudget(1 << 30, 2)).createTable(NAME, definition);
    }

    private static List<String> names(Table table) {
        return liveFiles(table).stream().map(entry -> entry.file().name()).toList();
    }

    @Test
    void commitsKeepTheRunsAndManifestsFewWithoutRewritingTheOldestRun() {
        Table table = create(keyValue("bucket", "1"));
        insert(
                table,
                IntStream.range(0, 20_000)
                        .mapToObj(k -> row(k, "first " + k * 7919))
                        .toArray(List<?>[]::new));
        String oldest = names(table).get(0);
        for (int i = 0; i < 70; i++) {
            insert(table, row(i, "later"), row(19_999, "v" + i));
            assertThat(SortedRun.of(liveFiles(table))).hasSizeLessThan(5);
        }
        assertThat(names(table)).contains(oldest);
        assertThat(LiveFiles.latest(((StoredTable) table).store()).manifests()).hasSizeLessThanOrEqualTo(31);
        assertThat(read(table)).hasSize(20_000).startsWith(row(0, "later")).endsWith(row(19_999, "v69"));
    }

    @Test
    void aFullCompactionLeavesOneRunWithoutDeletesAndThenHasNothingToDo() {
        Table table = create(keyValue());
        insert(table, row(1, "a"), row(2, "b"));
        table.write(batch(table, row(1, null)).withKind(RowKind.DELETE));
        Compaction compaction = table.planCompaction();
        AtomicLong progress = new AtomicLong();

        Compaction.Result result = compaction.run(progress::addAndGet);

        assertThat(progress).hasValue(compaction.rowCount()).hasValue(3);
        assertThat(List.of(result.filesBefore(), result.filesAfter())).containsExactly(2, 1);
        assertThat(result.snapshot().orElseThrow().totalRecordCount()).isEqualTo(1);
        assertThat(liveFiles(table).get(0).file().level()).isEqualTo(5);
        assertThat(table.planCompaction().run().snapshot()).isEmpty();
    }

    @Test
    void largeFilesThatOverlapNothingAreMovedNotRewritten() {
        Table table = create(keyValue("target-file-size", "4 kb"));
        insert(table, row(1, "a"), row(2, "b"));
        insert(table, row(3, "c"));
        List<String> before = names(table);
        table.planCompaction().run();

        assertThat(names(table)).containsExactlyInAnyOrderElementsOf(before);
        assertThat(SortedRun.of(liveFiles(table))).hasSize(1);
    }

    @Test
    void smallAppendFilesAreJoinedInOrder() {
        Table table = create(TableDefinition.of(keyValue().columns()));
        IntStream.range(0, 70).forEach(k -> insert(table, row(k, "v")));
        assertThat(liveFiles(table)).hasSizeLessThan(15);

        Compaction compaction = table.planCompaction();
        insert(table, row(70, "v"));
        compaction.run();
        assertThat(liveFiles(table)).hasSize(2);
        assertThat(read(table))
                .map(row -> row.get(0))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(0, 70).boxed().toList());
        assertThat(read(table))
                .map(row -> row.get(0))
                .containsSequence(IntStream.range(0, 70).boxed().toList());
    }

    @Test
    void theLoserOfTwoCompactionsLeavesNoFile() {
        Table table = create(keyValue());
        insert(table, row(1, "a"));
        insert(table, row(1, "b"));
        Compaction loser = table.planCompaction();
        table.planCompaction().run();
        List<String> files = filesIn(warehouse);

        assertThatThrownBy(loser::run).hasMessageContaining("No row was lost");
        assertThat(filesIn(warehouse)).isEqualTo(files);
        assertThat(read(table)).containsExactly(row(1, "b"));
    }

    /** Paimon's concurrent writers can number two versions of a key alike. */
    @Test
    void equalSequenceNumbersGiveTheSameRowBeforeAndAfter() {
        Table table = create(keyValue("bucket", "1"));
        List<ManifestEntry> files = Stream.of("30", "40", "50")
                .flatMap(value -> ((WrittenFiles) prepare(table, batch(table, row(1, value)))).dataFiles().stream())
                .toList();
        new Committer(((StoredTable) table).store())
                .commit(live -> Optional.of(new Delta(CommitKind.APPEND, files, List.of(), null)), () -> {});
        List<List<Object>> before = read(table);
        table.planCompaction().run();

        assertThat(read(table)).hasSize(1).isEqualTo(before);
    }
}
