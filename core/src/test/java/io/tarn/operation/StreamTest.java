package io.tarn.operation;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableName;
import io.tarn.table.ChangeStream;
import io.tarn.table.StreamScan;
import io.tarn.table.Table;
import io.tarn.testing.Changelogs;
import io.tarn.testing.Changes;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where streams and incremental reads start, and how they meet expiry, rollback and changes of the schema. */
final class StreamTest extends HistoryFixture {
    private record Reader(StreamScan scan, ChangeStream stream) {
        Reader(StreamScan scan) {
            this(scan, scan.open());
        }

        String poll() {
            return Changes.text(Changes.drain(scan, stream));
        }

        void acknowledge() {
            stream.acknowledge(stream.position());
        }
    }

    private Reader reader(String options) {
        return new Reader(table().withOptions(options(options)).newStreamScan());
    }

    /** Snapshots 1, 2 and 4 write, a minute apart, and 3 compacts. */
    private Table fourSnapshots() {
        Table table = create("bucket", "1");
        put(table, 1, "a");
        pass(Duration.ofMinutes(1));
        put(table, 1, "b");
        table.planCompaction().run();
        pass(Duration.ofMinutes(1));
        put(table, 1, "c");
        return table;
    }

    private long timeOf(long snapshotId) {
        return table().newScan().atSnapshot(snapshotId).snapshot().orElseThrow().timeMillis();
    }

    private void keepFrom(long snapshotId) {
        long kept = Changelogs.latestId(table()) - snapshotId + 1;
        Upkeep.of(table().withOptions(options("snapshot.num-retained.min=1 snapshot.num-retained.max=" + kept)))
                .expireSnapshots();
    }

    @Test
    void eachScanModeHasItsStart() {
        Table table = fourSnapshots();
        Map<String, String> starts = Map.of(
                "scan.mode=default",
                "+I 1=c",
                "scan.mode=latest-full",
                "+I 1=c",
                "scan.mode=latest",
                "",
                "scan.mode=compacted-full",
                "+I 1=b, +I 1=c",
                "scan.snapshot-id=1",
                "+I 1=a, +I 1=b, +I 1=c",
                "scan.snapshot-id=3",
                "+I 1=c",
                "scan.snapshot-id=5",
                "",
                "scan.snapshot-id=3 scan.mode=from-snapshot-full",
                "+I 1=b, +I 1=c",
                "scan.timestamp-millis=" + timeOf(2),
                "+I 1=b, +I 1=c",
                "scan.timestamp=2999-01-01",
                "");
        List<Reader> readers = new ArrayList<>();
        starts.forEach((options, start) -> {
            Reader reader = reader(options);
            assertThat(reader.poll()).as(options).isEqualTo(start);
            readers.add(reader);
        });

        put(table, 2, "d");
        assertThat(readers).extracting(Reader::poll).containsOnly("+I 2=d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "latest", "compacted-full"})
    void waitsForTheFirstCommit(String mode) {
        Table table = create();
        Reader reader = reader("scan.mode=" + mode);
        assertThat(reader.poll()).isEmpty();

        put(table, 1, "a");
        assertThat(reader.poll()).isEqualTo("+I 1=a");
    }

    @Test
    void endsBeforeAHigherWatermark() throws IOException {
        fourSnapshots();
        for (int id = 2; id <= 4; id++) {
            Path file = directory().resolve("snapshot/snapshot-" + id);
            Files.writeString(
                    file,
                    "{\"watermark\": " + 10 * id + "," + Files.readString(file).substring(1));
        }
        Reader bounded = reader("scan.snapshot-id=1 scan.bounded.watermark=30");
        Reader open = reader("scan.snapshot-id=1 scan.bounded.watermark=40");

        assertThat(bounded.poll()).isEqualTo("+I 1=a, +I 1=b");
        assertThat(bounded.stream().hasEnded()).isTrue();
        assertThat(open.poll()).endsWith("+I 1=c");
        assertThat(open.stream().hasEnded()).isFalse();
    }

    @Test
    void readsOnlyWhatIsNew() {
        Table table = create();
        put(table, 1, "a");
        pass(Duration.ofMinutes(10));
        long since = now().minusSeconds(60).toEpochMilli();
        put(table, 2, "b");
        put(table, 3, "c");

        assertThat(between("scan.mode=latest-delta")).isEqualTo("3=c");
        assertThat(between("scan.file-creation-time-millis=" + since)).isEqualTo("2=b 3=c");
        assertThat(between("incremental-between-timestamp=" + since + ",2999-01-01"))
                .isEqualTo("2=b 3=c");
        assertThat(reader("scan.file-creation-time-millis=" + since).poll()).isEqualTo("+I 2=b, +I 3=c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "lookup", "full-compaction"})
    void aMovedKeyIsDeletedBeforeItIsInserted(String producer) {
        Table table = catalog()
                .createTable(
                        NAME,
                        TableFixtures.keyValue("changelog-producer", producer).partitionedBy("v"));
        TableFixtures.insert(table, row(1, "a"), row(2, "b"));
        Reader reader = reader("scan.mode=latest");
        TableFixtures.insert(table, row(1, "b"), row(2, "a"));

        assertThat(reader.poll())
                .contains("-D 1=a", "-D 2=b", "+I 1=b", "+I 2=a")
                .matches("-D.*-D.*\\+I.*\\+I.*");
    }

    @Test
    void refusesWhatItWouldMisread() {
        fourSnapshots();

        assertFails(ErrorCode.NOT_FOUND, () -> reader("scan.snapshot-id=6"), "the next one will be 5");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> reader("scan.tag-name=x"), "scan.tag-name");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> reader("scan.mode=latest-delta"), "batch");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> reader("consumer_id=x"), "'consumer-id'");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> reader("consumer-id=../x"), "no slash");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> table().newStreamScan().filter(Predicate.equal("v", "a")), "'v'");
        Table partial =
                catalog().createTable(TableName.parse("u"), TableFixtures.keyValue("merge-engine", "partial-update"));
        assertFails(ErrorCode.UNSUPPORTED, partial::newStreamScan, "partial-update", "lookup");
    }

    @Test
    void failsWhenItsNextSnapshotHasExpired() {
        Table table = fourSnapshots();
        Reader reader = reader("scan.mode=latest");
        for (int key = 5; key <= 9; key++) {
            put(table.withOptions(options("write-only=true")), key, "x");
        }
        expireAll(table);

        assertFails(ErrorCode.NOT_FOUND, reader::poll, "from snapshot 5", "oldest kept is 9");
        assertFails(
                ErrorCode.NOT_FOUND, () -> reader("scan.snapshot-id=5").poll(), "from snapshot 5", "oldest kept is 9");
    }

    @Test
    void aTimeWhoseChangesMayHaveExpiredIsRefused() {
        fourSnapshots();
        long first = timeOf(1);
        keepFrom(2);

        assertFails(ErrorCode.NOT_FOUND, () -> reader("scan.timestamp-millis=" + first), "oldest kept is 2");
        assertFails(
                ErrorCode.NOT_FOUND,
                () -> between("incremental-between-timestamp=" + (first - 1) + ",2999-01-01"),
                "oldest kept is 2");
        assertFails(ErrorCode.NOT_FOUND, () -> between("incremental-between=0,4"), "expired");
        assertThat(reader("scan.timestamp-millis=0").poll()).isEqualTo("+I 1=b, +I 1=c");
        assertThat(between("incremental-between-timestamp=0,2999-01-01")).isEqualTo("1=b 1=c");
        assertThat(between("incremental-between=1,4")).isEqualTo("1=b 1=c");
    }

    @Test
    void aConsumerResumesAndHoldsBackExpiry() {
        Table table = fourSnapshots();
        Reader first = reader("consumer-id=c");
        assertThat(first.poll()).isEqualTo("+I 1=c");
        first.acknowledge();
        put(table, 2, "d");
        put(table, 3, "e");
        assertThat(first.poll()).isEqualTo("+I 2=d, +I 3=e");

        expireAll(table);
        assertThat(snapshotIds(table)).containsExactly(5, 6);
        assertThat(reader("consumer-id=c scan.mode=latest consumer.ignore-progress=true")
                        .poll())
                .isEmpty();
        Reader second = reader("consumer-id=c scan.mode=latest");
        assertThat(second.poll()).isEqualTo("+I 2=d, +I 3=e");

        second.acknowledge();
        expireAll(table);
        assertThat(snapshotIds(table)).containsExactly(6);
    }

    @Test
    void aConsumerKeepsTheRowsThatAnOverwriteRetracts() {
        Table table = fourSnapshots();
        Reader skipping = reader("scan.mode=latest");
        Reader reading = reader("scan.mode=latest consumer-id=c streaming-read-overwrite=true");
        reading.acknowledge();
        overwrite(table, 2, "d");
        expireAll(table);

        assertThat(reading.poll()).isEqualTo("-D 1=c, +I 2=d");
        assertThat(reading.stream().skippedOverwrites()).isZero();
        assertThat(skipping.poll()).isEmpty();
        assertThat(skipping.stream().skippedOverwrites()).isOne();
    }

    @Test
    void anOverwriteLeavesNoChangelog() {
        overwrite(create("changelog-producer", "input"), 1, "a");

        assertThat(Changelogs.after(table(), 0)).isEmpty();
        assertThat(files()).noneMatch(file -> file.contains("changelog"));
    }

    @Test
    void aRollbackStopsReadersThatHadGoneFurther() {
        Table table = fourSnapshots();
        Reader ahead = reader("consumer-id=c");
        ahead.poll();
        ahead.acknowledge();
        Reader behind = reader("scan.snapshot-id=2");

        history().rollbackTo(2);
        assertFails(ErrorCode.NOT_FOUND, ahead::poll, "rolled back", "snapshot 4");
        assertFails(ErrorCode.NOT_FOUND, ahead::acknowledge, "rolled back");
        put(table, 7, "x");
        put(table, 8, "y");
        put(table, 9, "z");

        assertFails(ErrorCode.NOT_FOUND, ahead::poll, "rolled back");
        assertFails(ErrorCode.NOT_FOUND, ahead::acknowledge, "rolled back");
        assertThat(behind.poll()).isEqualTo("+I 1=b, +I 7=x, +I 8=y, +I 9=z");
        assertThat(reader("consumer-id=c").poll()).isEqualTo("+I 7=x, +I 8=y, +I 9=z");
    }

    @Test
    void keepsItsColumnsUntilOneIsDropped() {
        put(create(), 1, "a");
        Reader all = reader("scan.mode=latest");
        Reader keys = new Reader(all.scan().select("k"));

        Table altered = catalog()
                .alterTable(NAME, SchemaChange.addColumn("n", DataTypes.INT), SchemaChange.renameColumn("v", "w"));
        TableFixtures.insert(altered, row(2, "b", 0));
        assertThat(all.poll()).isEqualTo("+I 2=b");

        TableFixtures.insert(catalog().alterTable(NAME, SchemaChange.dropColumn("w")), row(3, 0));
        assertFails(ErrorCode.UNSUPPORTED, all::poll, "snapshot 3", "'v'");
        assertThat(keys.poll()).isEqualTo("+I 2, +I 3");
    }

    @Test
    void incrementalReadsByEachMode() {
        Table table = create("bucket", "1", "changelog-producer", "lookup");
        TableFixtures.insert(table, row(1, "a"), row(2, "b"), row(3, "c"));
        history().createTag("old");
        put(table, 1, "x");
        put(table, 1, "y");
        table.editor().delete(Predicate.equal("k", 2));
        history().createTag("new");
        String ids = "incremental-between=2," + Changelogs.latestId(table);

        assertThat(audit(ids)).isEqualTo("+U=1=x +U=1=y -D=2=b -U=1=a -U=1=x");
        assertThat(between(ids)).isEqualTo("1=x 1=y");
        assertThat(audit(ids + " incremental-between-scan-mode=delta")).isEqualTo("+I=1=x +I=1=y -D=2=b");
        assertThat(audit(ids + " incremental-between-scan-mode=diff")).isEqualTo("+I=1=y -D=2=b");
        assertThat(between("incremental-between=old,new")).isEqualTo("1=y");
        assertThat(between("incremental-between=old,new incremental-between-tag-to-snapshot=true"))
                .isEqualTo("1=x 1=y");
        assertThat(between("incremental-between=2,2")).isEmpty();
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> between("incremental-between=new,old"), "earlier first");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> between("incremental-between=2"), "a start and an end");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> between(ids + " scan.snapshot-id=1"), "Set only one");
    }

    private String between(String options) {
        return text(table().withOptions(options(options)).newScan());
    }

    private String audit(String options) {
        return text(catalog().table("t$audit_log").withOptions(options(options)).newScan());
    }
}
