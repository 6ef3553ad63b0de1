package io.tarn.operation;

import io.tarn.error.TarnException;
import io.tarn.internal.cleanup.OrphanFiles;
import io.tarn.internal.cleanup.PartitionExpiry;
import io.tarn.internal.cleanup.Release;
import io.tarn.internal.cleanup.SnapshotExpiry;
import io.tarn.internal.commit.Committer;
import io.tarn.internal.commit.ManifestCompaction;
import io.tarn.internal.commit.Update;
import io.tarn.internal.schema.TableFeatures;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.snapshot.Tag;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Frees a table's space. Nothing that a snapshot, tag, branch or consumer needs is deleted, and no file at all if one of
 * them cannot be read. Limits are the table's options, which {@link Table#withOptions} can change for one job.
 *
 * <pre>{@code
 * Upkeep.of(table).dryRun().removeOrphanFiles().forEach(System.out::println);
 * }</pre>
 */
public final class Upkeep {
    /** The age of the files that orphan removal takes, unless it is told another. */
    public static final Duration ORPHAN_AGE = Duration.ofDays(1);

    private static final Duration MIN_SAFE_ORPHAN_AGE = Duration.ofHours(1);

    private final Table table;
    private final boolean dryRun;

    /** What an expiry deleted. The files are those beside the snapshots' own. */
    public record Expired(List<Long> snapshotIds, List<Location> files) {}

    /** Whether files may be taken for orphans when they are so young that a running write may be about to commit them. */
    public enum Writers {
        MAY_BE_RUNNING,
        STOPPED
    }

    private Upkeep(Table table, boolean dryRun) {
        this.table = table;
        this.dryRun = dryRun;
    }

    public static Upkeep of(Table table) {
        return new Upkeep(table, false);
    }

    /** An upkeep whose methods return what they would do, and change nothing. */
    public Upkeep dryRun() {
        return new Upkeep(table, true);
    }

    /** Expires snapshots as the {@code snapshot.*} options say. */
    public Expired expireSnapshots() {
        return expireSnapshots(null);
    }

    /** Expires the snapshots that were replaced before a time, which takes the place of {@code snapshot.time-retained}. */
    public Expired expireSnapshots(@Nullable Instant olderThan) {
        SnapshotExpiry expiry = new SnapshotExpiry(store(), olderThan);
        if (!dryRun) {
            expiry.run();
        }
        return new Expired(expiry.snapshotIds(), expiry.files());
    }

    /** Deletes the tags whose retention is over, and returns their names. */
    public List<String> expireTags() {
        TableStore store = store();
        List<Tag> expired = Release.expiredTags(store);
        if (!dryRun) {
            expired.forEach(tag -> Release.tag(store, tag));
        }
        return expired.stream().map(Tag::name).toList();
    }

    /** Drops partitions as the {@code partition.*} options say, and returns them, oldest first. */
    public List<String> expirePartitions() {
        PartitionExpiry expiry = new PartitionExpiry(store());
        return dryRun ? expiry.plan() : expiry.run();
    }

    /** Deletes the files that nothing uses and that are older than {@link #ORPHAN_AGE}. */
    public List<FileStatus> removeOrphanFiles() {
        return removeOrphanFiles(now().minus(ORPHAN_AGE), Writers.MAY_BE_RUNNING);
    }

    /** Deletes the unused files from before a time, which must be an hour ago or more unless writers are stopped. */
    public List<FileStatus> removeOrphanFiles(Instant olderThan, Writers writers) {
        if (!dryRun && writers != Writers.STOPPED && olderThan.isAfter(now().minus(MIN_SAFE_ORPHAN_AGE))) {
            throw TarnException.invalidArgument(
                    "Files of " + table.name() + " that are less than an hour old may belong"
                            + " to a running write. Give an earlier 'older_than', or stop all writers and add force => true.");
        }
        TableStore store = store();
        OrphanFiles orphans = new OrphanFiles(store, olderThan);
        if (!dryRun) {
            orphans.run();
        }
        return orphans.files();
    }

    /** Merges the latest snapshot's manifests, in a new snapshot. Returns false if there was nothing to merge. */
    public boolean compactManifests() {
        TableStore store = store();
        Update merge = new ManifestCompaction();
        return dryRun
                ? merge.against(LiveFiles.latest(store)).isPresent()
                : new Committer(store).commit(merge, () -> {}).isPresent();
    }

    private Instant now() {
        return StoredTable.partsOf(table).environment().clock().instant();
    }

    /** Retention may have been raised since the table was loaded. */
    private TableStore store() {
        TableStore store = StoredTable.writable(table).atLatestSchema();
        TableFeatures.checkWritable(store.name(), store.schema());
        return store;
    }
}
