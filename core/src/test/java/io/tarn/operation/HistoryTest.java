package io.tarn.operation;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.ErrorCode;
import io.tarn.internal.table.StoredTable;
import io.tarn.snapshot.Tag;
import io.tarn.table.CommitMessage;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import io.tarn.table.TableWriter;
import io.tarn.testing.TableFixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class HistoryTest extends HistoryFixture {
    @Test
    void optionsChooseTheSnapshot() {
        Table table = create("bucket", "1");
        put(table, 1, "a");
        history().createTag("3");
        pass(Duration.ofMinutes(2));
        put(table, 1, "b");
        table.planCompaction().run();
        Instant between = now().plusSeconds(60);
        pass(Duration.ofMinutes(2));
        put(table, 1, "c");

        assertThat(read("scan.snapshot-id", "2")).isEqualTo("1=b");
        assertThat(read("scan.tag-name", "3")).isEqualTo("1=a");
        assertThat(read("scan.version", "3")).as("a tag wins over an id").isEqualTo("1=a");
        assertThat(read("scan.version", "2")).isEqualTo("1=b");
        assertThat(read("scan.timestamp-millis", String.valueOf(between.toEpochMilli())))
                .isEqualTo("1=b");
        assertThat(read(
                        "scan.timestamp",
                        LocalDateTime.ofInstant(between, ZoneId.systemDefault())
                                .toString()
                                .replace('T', ' ')))
                .isEqualTo("1=b");
        assertThat(read("scan.mode", "compacted-full")).isEqualTo("1=b");
        assertThat(text(table.newScan().atTime(now()))).isEqualTo("1=c");
        assertFails(ErrorCode.NOT_FOUND, () -> read("scan.timestamp", "2001-01-01"), "The oldest kept is 1");
        assertFails(ErrorCode.NOT_FOUND, () -> read("scan.watermark", "5"), "watermark 5");
        assertFails(ErrorCode.NOT_FOUND, () -> read("scan.tag-name", "4"), "no tag '4'");
    }

    @Test
    void aWatermarkChoosesTheFirstSnapshotThatReachesIt() throws IOException {
        Table table = create();
        List.of("a", "b", "c").forEach(value -> put(table, 1, value));
        for (int id = 2; id <= 3; id++) {
            Path file = directory().resolve("snapshot/snapshot-" + id);
            Files.writeString(
                    file,
                    "{\"watermark\": " + 10 * id + "," + Files.readString(file).substring(1));
        }
        assertThat(read("scan.watermark", "-1")).isEqualTo("1=b");
        assertThat(read("scan.watermark", "20")).isEqualTo("1=b");
        assertThat(read("scan.version", "watermark-21")).isEqualTo("1=c");
    }

    private String read(String key, String value) {
        return text(table().withOptions(Map.of(key, value)).newScan());
    }

    @ParameterizedTest
    @CsvSource({
        "scan.snapshot-id, 1, scan.tag-name, a, Set only one",
        "scan.mode, latest, scan.snapshot-id, 1, does not go with",
        "scan.mode, from-timestamp, write-only, true, needs the option 'scan.timestamp-millis'"
    })
    void conflictingChoicesAreRefused(String key, String value, String otherKey, String otherValue, String message) {
        Table table = create();
        assertFails(
                ErrorCode.INVALID_ARGUMENT, () -> table.withOptions(Map.of(key, value, otherKey, otherValue)), message);
    }

    @Test
    void timeTravelReadsWithTheSchemaOfThenAndPinningWithThatOfNow() {
        put(create(), 1, "a");
        addColumn(table(), "w");
        Scan pinned = table().newScan().pinned();
        TableFixtures.insert(table(), row(2, "b", "x"));

        assertThat(text(pinned)).isEqualTo("1=a=null");
        assertThat(text(table().newScan().atSnapshot(1))).isEqualTo("1=a");
        assertThatThrownBy(() -> table().newScan().select("w").atSnapshot(1)).hasMessageContaining("'w'");
    }

    @Test
    void aRollbackReusesIdsAndHeldTablesFollow() {
        Table table = create();
        put(table, 1, "a");
        put(table, 1, "b");
        history().createTag("gone");
        history().resetConsumer("reader", 3);
        assertThat(text(table.newScan().atSnapshot(2))).isEqualTo("1=b");

        try (TableWriter writer = table.newWriter()) {
            writer.write(TableFixtures.batch(table, row(2, "c")));
            CommitMessage message = writer.prepareCommit();
            history().rollbackTo(1);
            table.newCommit().add(message).commit();
            assertFails(
                    ErrorCode.ALREADY_EXISTS,
                    () -> table.newCommit().add(message).commit(),
                    "snapshot 2");
        }

        assertThat(text(table.newScan().atSnapshot(2))).isEqualTo("1=a 2=c");
        assertThat(history().tags()).isEmpty();
        assertThat(StoredTable.partsOf(table).consumers().find("reader")).hasValue(2);
    }

    @Test
    void aSlowCommitDoesNotBuildOnASnapshotThatWasRolledBack() {
        Table table = create("bucket", "1");
        put(table, 1, "a");
        put(table, 2, "undone");
        before("create", "manifest-list", () -> {
            history().rollbackTo(1);
            put(table(), 3, "c");
        });
        put(table, 4, "d");
        assertThat(text(table().newScan())).isEqualTo("1=a 3=c 4=d");
    }

    @Test
    void aRollbackToAnExpiredTagSurvivesACrashAnywhere() throws IOException {
        Table table = create("bucket", "1");
        put(table, 1, "a");
        history().createTag("first");
        overwrite(table, 1, "b");
        overwrite(table, 1, "c");
        expireAll(table);
        overwrite(table, 1, "d");

        crashAtEachCall(() -> history().rollbackToTag("first"), () -> {
            assertThat(text(table().newScan())).isIn("1=a", "1=c", "1=d");
            assertThat(StoredTable.partsOf(table()).snapshots().checkedIds()).isNotEmpty();
            history().rollbackToTag("first");
            assertThat(snapshotIds(table)).containsExactly(1);
            assertThat(text(table().newScan())).isEqualTo("1=a");
        });
    }

    @Test
    void branchesKeepTheirOwnRowsAndSchemas() {
        Table table = create();
        put(table, 1, "a");
        history().createTag("v1");
        history().createBranch("full", "v1");
        history().createBranch("empty", null);
        addColumn(branch("full"), "w");
        TableFixtures.insert(branch("full"), row(2, "b", "x"));
        put(table.withOptions(Map.of("branch", "empty")), 3, "c");

        assertThat(text(table.newScan())).isEqualTo("1=a");
        assertThat(text(branch("full").newScan())).isEqualTo("1=a=null 2=b=x");
        assertThat(text(branch("empty").newScan())).isEqualTo("3=c");
        assertThat(history().branches()).containsExactly("empty", "full");

        Table deleted = branch("empty");
        history().deleteBranch("empty");
        assertThat(removeOrphans(table())).isEmpty();
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> put(deleted, 4, "d"), "dropped");
        assertFails(ErrorCode.NOT_FOUND, () -> branch("ful"), "Did you mean 'full'");
        assertFails(ErrorCode.ALREADY_EXISTS, () -> history().createBranch("full", null), "already has");
    }

    @ParameterizedTest
    @ValueSource(strings = {"main", "12", " ", "../up", "a$b"})
    void badBranchNamesAreRefused(String name) {
        create();
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> history().createBranch(name, null), "branch");
        assertThat(files()).containsExactly("schema/schema-0");
    }

    @Test
    void aFastForwardSurvivesACrashAnywhere() throws IOException {
        put(create("bucket", "1"), 1, "a");
        history().createTag("fork");
        history().createBranch("b", "fork");
        addColumn(table(), "mine");
        TableFixtures.insert(table(), row(2, "main", "m"));
        history().createTag("replaced");
        addColumn(branch("b"), "theirs");
        TableFixtures.insert(branch("b"), row(3, "branch", "t"));
        History.of(branch("b")).createTag("brought");
        Table stale = table();

        crashAtEachCall(() -> history().fastForward("b"), () -> {
            String theirs = "1=a=null 3=branch=t";
            assertThat(text(table().newScan())).isIn("1=a=null 2=main=m", "1=a=null", "1=a", theirs);
            assertThat(table().schema().columns().names().contains("mine")
                            && text(table().newScan()).equals(theirs))
                    .isFalse();
            history().fastForward("b");
            assertThat(text(table().newScan().select("k", "theirs"))).isEqualTo("1=null 3=t");
            assertThat(history().tags()).extracting(Tag::name).containsExactly("brought", "fork");
        });
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> stale.newScan().plan(), "Load the table again");
    }

    @Test
    void aFastForwardKeepsNoSnapshotThatDoesNotLeadUpToTheBranch() {
        put(create("bucket", "1"), 1, "a");
        history().createTag("fork");
        history().createBranch("b", "fork");
        put(table(), 2, "main");
        put(branch("b"), 3, "b");
        put(branch("b"), 4, "b");
        expireAll(branch("b"));

        history().fastForward("b");

        assertThat(snapshotIds(table())).containsExactly(3);
        assertThat(text(table().newScan())).isEqualTo("1=a 3=b 4=b");
        assertThat(text(table().newScan().atTag("fork"))).isEqualTo("1=a");
    }

    @Test
    void aBranchFromATagThatOutlivedItsChangelogIsSound() {
        put(create("changelog-producer", "input"), 1, "a");
        history().createTag("old");
        put(table(), 2, "b");
        expireAll(table());

        history().createBranch("b", "old");

        assertThat(Check.run(table(), ProgressListener.NONE).faults()).isEmpty();
    }

    @Test
    void aTagOnASnapshotThatExpiresMeanwhileIsRefused() {
        Table table = create();
        put(table, 1, "a");
        overwrite(table, 1, "b");
        before("createExclusively", "tag-late", () -> expireAll(table()));
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> history().createTag("late", 1L, null), "just expired");
        assertThat(history().tags()).isEmpty();
    }

    @Test
    void aBranchFromATagThatIsDeletedMeanwhileIsRefused() {
        Table table = create();
        put(table, 1, "a");
        history().createTag("v1");
        overwrite(table, 1, "b");
        expireAll(table);
        before("renameDirectory", "branch", () -> history().deleteTag("v1"));
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> history().createBranch("late", "v1"), "just been deleted");
        assertThat(history().branches()).isEmpty();
    }
}
