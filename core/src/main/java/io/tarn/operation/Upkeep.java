package io.tarn.operation;

import io.tarn.error.TarnException;
import io.tarn.internal.cleanup.NextExpiry;
import io.tarn.internal.cleanup.OrphanFiles;
import io.tarn.internal.cleanup.PartitionExpiry;
import io.tarn.internal.cleanup.Release;
import io.tarn.internal.cleanup.RetentionOptions;
import io.tarn.internal.cleanup.SnapshotExpiry;
import io.tarn.internal.commit.Committer;
import io.tarn.internal.commit.ManifestCompaction;
import io.tarn.internal.commit.Update;
import io.tarn.internal.compaction.RoutineCompaction;
import io.tarn.internal.datafile.DataFileOptions;
import io.tarn.internal.schema.TableFeatures;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.snapshot.Tag;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.table.Compaction;
import io.tarn.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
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

    /** A kilobyte for the plan, and as much again for its commit. */
    private static final long PLANNING_BYTES_EACH_FILE = 2 << 10;

    private final Table table;
    private final boolean dryRun;

    /** What an expiry deleted. The files are those beside the snapshots' own. */
    public record Expired(List<Long> snapshotIds, List<Location> files) {}

    /**
     * What a routine compaction did, and what it left.
     *
     * @param oversizedBuckets how many need more than the limit by themselves
     * @param nextDue when there is more to do, if no commit comes first
     */
    public record Compacted(Compaction.Result result, int oversizedBuckets, Optional<Instant> nextDue) {}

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

    /** Merges the manifests if that would save every query much of its planning, and returns whether it did. */
    public boolean compactManifestsIfWasteful() {
        return LiveFiles.latest(store()).hasWastefulManifests() && compactManifests();
    }

    /**
     * Compacts as a job that comes by regularly should: every bucket as far as a commit would, and fully where that is cheap.
     *
     * @param maxBytes the most to rewrite; the buckets with the most files go first
     * @param progress told each further number of rows, and may throw to give up
     */
    public Compacted compactAsNeeded(long maxBytes, LongConsumer progress) {
        RoutineCompaction routine = new RoutineCompaction(store(), maxBytes);
        Compaction plan = routine.plan();
        Compaction.Result result =
                dryRun ? new Compaction.Result(Optional.empty(), plan.fileCount(), 0, 0, 0) : plan.run(progress);
        return new Compacted(
                result, routine.oversizedBuckets(), routine.nextDue().map(now()::plus));
    }

    /** When a snapshot or tag is next old enough to expire, if no commit comes first. A consumer may keep it for longer. */
    public Optional<Instant> nextExpiry() {
        return NextExpiry.ofSnapshotsAndTags(store());
    }

    /** When a partition is next old enough to expire, if the table's partitions do. */
    public Optional<Instant> nextPartitionExpiry() {
        TableStore store = store();
        return store.schema().partitionKeys().isEmpty()
                        || RetentionOptions.PARTITION_TIME.find(store.options()).isEmpty()
                ? Optional.empty()
                : new PartitionExpiry(store).nextDue();
    }

    /** A measure by which to rank tables: the most level-0 files in one bucket, or in an append table the most small ones. */
    public int backlog() {
        TableStore store = store();
        long smallBytes =
                store.schema().hasPrimaryKey() ? Long.MAX_VALUE : DataFileOptions.smallSizeBytes(store.schema());
        return LiveFiles.byBucket(LiveFiles.latest(store).all().stream()
                        .filter(entry ->
                                entry.file().level() == 0 && entry.file().sizeBytes() < smallBytes)
                        .toList())
                .values()
                .stream()
                .mapToInt(List::size)
                .max()
                .orElse(0);
    }

    /** About how much memory it takes to plan work on all of the table's files. Finding out reads no manifest. */
    public long planningBytes() {
        return LiveFiles.latest(store()).entryCount() * PLANNING_BYTES_EACH_FILE;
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
