package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.operation.History;
import io.tarn.operation.Upkeep;
import io.tarn.procedure.Procedures;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Tag;
import io.tarn.table.Table;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.paimon.consumer.Consumer;
import org.apache.paimon.operation.LocalOrphanFilesClean;
import org.apache.paimon.stats.Statistics;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tags, branches, consumers, rollback and cleanup by one system, as the other sees them. */
final class HistoryAgreementTest extends BothEngines {
    private static final TableName BRANCH = NAME.onBranch("b");
    private static final Duration RETENTION = Duration.ofDays(3).plusMillis(500);

    private Table table() {
        return tarn.catalog().table(NAME);
    }

    private static void put(Engine engine, TableName name, int key, String value) throws Exception {
        engine.write(name, Change.inserts(List.of(row(key, value))));
    }

    private void assertBothRead(TableName name, List<?>... rows) throws Exception {
        assertThat(Rows.sorted(paimon.read(name))).as("Paimon").isEqualTo(Rows.sorted(List.of(rows)));
        assertThat(Rows.sorted(tarn.read(name))).as("Tarn").isEqualTo(Rows.sorted(List.of(rows)));
    }

    private void expireInTarn() {
        Procedures.named("expire_snapshots").call(tarn.catalog(), Map.of("table", "t", "retain_max", 1));
    }

    @Test
    void paimonUsesTarnsHistory() throws Exception {
        tarn.create(NAME, TableFixtures.keyValue("bucket", "1", "changelog-producer", "input"));
        put(tarn, NAME, 1, "a");
        History history = History.of(table());
        Tag tag = history.createTag("v1", null, RETENTION);
        tarn.overwrite(NAME, List.of(row(2, "b")));
        Upkeep.of(table()).compactManifests();
        history.resetConsumer("reader", 3);
        expireInTarn();
        history.createBranch("b", "v1");
        put(paimon, BRANCH, 3, "c");
        put(tarn, BRANCH, 4, "d");

        FileStoreTable theirs = paimon.table(NAME);
        assertThat(theirs.tagManager().getOrThrow("v1").getTagTimeRetained()).isEqualTo(RETENTION);
        assertThat(theirs.tagManager().getOrThrow("v1").getTagCreateTime()).isEqualTo(tag.createTime());
        assertThat(theirs.consumerManager().consumers()).isEqualTo(Map.of("reader", 3L));
        assertThat(theirs.branchManager().branches()).containsExactly("b");
        assertThat(theirs.snapshotManager().earliestSnapshotId()).isEqualTo(3);
        assertBothRead(NAME, row(2, "b"));
        assertBothRead(BRANCH, row(1, "a"), row(3, "c"), row(4, "d"));

        history.fastForward("b");
        put(paimon, NAME, 5, "e");
        assertBothRead(NAME, row(1, "a"), row(3, "c"), row(4, "d"), row(5, "e"));
        history.rollbackTo(2);
        put(paimon, NAME, 6, "f");
        assertBothRead(NAME, row(1, "a"), row(3, "c"), row(6, "f"));
        paimon.table(NAME).rollbackTo("v1");
        assertBothRead(NAME, row(1, "a"));
    }

    @Test
    void tarnUsesPaimonsHistory() throws Exception {
        paimon.create(NAME, TableFixtures.keyValue("bucket", "1"));
        put(paimon, NAME, 1, "a");
        FileStoreTable theirs = paimon.table(NAME);
        theirs.createTag("v1", RETENTION);
        theirs.createBranch("b", "v1");
        theirs.createBranch("empty");
        paimon.overwrite(NAME, List.of(row(2, "b")));
        theirs.consumerManager().resetConsumer("reader", new Consumer(2));
        assertThat(paimon.expireAllButLatest(NAME)).isEqualTo(1);
        put(tarn, BRANCH, 3, "c");
        put(tarn, NAME.onBranch("empty"), 4, "d");
        put(tarn, NAME, 5, "e");
        expireInTarn();

        History history = History.of(table());
        assertThat(history.tags()).extracting(Tag::retention).containsExactly(RETENTION);
        assertThat(history.branches()).containsExactly("b", "empty");
        assertThat(Rows.readAll(table().newScan().atTag("v1").read())).containsExactly(row(1, "a"));
        assertThat(Rows.readAll(table().newScan().atSnapshot(2).read()))
                .as("the consumer's")
                .containsExactly(row(2, "b"));
        assertBothRead(NAME.onBranch("empty"), row(4, "d"));

        theirs.fastForward("b");
        assertBothRead(NAME, row(1, "a"), row(3, "c"));
        history.fastForward("empty");
        assertBothRead(NAME, row(4, "d"));
    }

    @ParameterizedTest
    @CsvSource({"changelog-producer, lookup", "deletion-vectors.enabled, true", "file-index.bloom-filter.columns, v"})
    void tarnCleansUpPaimonsFilesExactly(String key, String value) throws Exception {
        paimon.create(NAME, TableFixtures.keyValue(key, value, "file-index.in-manifest-threshold", "1 b"));
        put(paimon, NAME, 1, "a");
        analyze();
        put(paimon, NAME, 2, "b");
        paimon.compact(NAME);
        paimon.table(NAME).createTag("v1");
        put(paimon, NAME, 1, "c");
        analyze();
        put(paimon, NAME, 2, "d");

        expireInTarn();
        assertNeitherFindsOrphans();
        assertThat(Rows.readAll(table().newScan().atTag("v1").read()))
                .containsExactlyInAnyOrder(row(1, "a"), row(2, "b"));
        History.of(table()).deleteTag("v1");
        assertNeitherFindsOrphans();
        assertBothRead(NAME, row(1, "c"), row(2, "d"));
        assertThat(paimon.table(NAME).statistics()).isPresent();

        long keptId = table().latestSnapshot().orElseThrow().id();
        List<Path> kept = filesOf(NAME);
        put(paimon, NAME, 1, "undone");
        analyze();
        History.of(table()).rollbackTo(keptId);
        Upkeep.of(table()).removeOrphanFiles(Instant.now().plusSeconds(60), Upkeep.Writers.STOPPED);
        assertThat(filesOf(NAME)).isEqualTo(kept);
    }

    private void analyze() throws Exception {
        try (BatchTableCommit commit = paimon.table(NAME).newBatchWriteBuilder().newCommit()) {
            commit.updateStatistics(
                    new Statistics(table().latestSnapshot().orElseThrow().id(), 0, 1L, 1L));
        }
    }

    private void assertNeitherFindsOrphans() throws Exception {
        Instant soon = Instant.now().plusSeconds(60);
        assertThat(Upkeep.of(table()).dryRun().removeOrphanFiles(soon, Upkeep.Writers.STOPPED))
                .isEmpty();
        assertThat(new LocalOrphanFilesClean(paimon.table(NAME), soon.toEpochMilli(), true)
                        .clean()
                        .getDeletedFilesPath())
                .isEmpty();
    }
}
