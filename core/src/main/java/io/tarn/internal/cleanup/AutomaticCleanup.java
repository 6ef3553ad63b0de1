package io.tarn.internal.cleanup;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.compaction.CompactionOptions;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Compaction;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.slf4j.LoggerFactory;

/**
 * The expiry that follows commits. It remembers when anything can next be due, so most commits ask storage nothing.
 * Thread-safe: threads that race only repeat a check.
 */
public final class AutomaticCleanup {
    /** Tags, consumers and options can change behind a writer's back, so it never trusts its memory for longer. */
    private static final long MAX_QUIET_MILLIS = 1000;

    /** What failed would probably fail again, and each attempt is logged. */
    private static final long RETRY_MILLIS = 60_000;

    private final TableStore handle;
    private volatile long dueMillis;
    private volatile long dueSnapshotId;
    private volatile long tagsDueMillis;
    private volatile long partitionsDueMillis;

    public AutomaticCleanup(TableStore store) {
        this.handle = store;
    }

    /** The commit stands whatever happens here, so a failure is only logged. */
    public void runAfterCommit() {
        long now = handle.environment().clock().millis();
        if (CompactionOptions.isWriteOnly(handle.options())
                || (now < dueMillis && handle.snapshots().lastPublishedId() < dueSnapshotId)) {
            return;
        }
        try {
            // Retention may have been raised since the table was loaded.
            TableStore store = handle.atLatestSchema();
            if (!CompactionOptions.isWriteOnly(store.options())) {
                expireTags(store, now);
                expirePartitions(store, now);
                expireSnapshots(store, now);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            // Losing to another cleanup is no failure.
            if (!(e instanceof TarnException failure && failure.code() == ErrorCode.COMMIT_CONFLICT)) {
                dueMillis = now + RETRY_MILLIS;
                dueSnapshotId = Long.MAX_VALUE;
                LoggerFactory.getLogger(AutomaticCleanup.class)
                        .warn(
                                "The commit to {} stands, but expiry failed. {}",
                                handle.name(),
                                e instanceof TarnException ? e.getMessage() : e.toString());
            }
        }
    }

    /** The same compaction, with expiry after its commit. */
    public Compaction after(Compaction compaction) {
        return new Compaction() {
            @Override
            public int fileCount() {
                return compaction.fileCount();
            }

            @Override
            public long rowCount() {
                return compaction.rowCount();
            }

            @Override
            public Result run(LongConsumer progress) {
                Result result = compaction.run(progress);
                if (result.snapshot().isPresent()) {
                    runAfterCommit();
                }
                return result;
            }
        };
    }

    private void expireTags(TableStore store, long now) {
        if (now >= tagsDueMillis && RetentionOptions.TAGS_EXPIRE.get(store.options())) {
            tagsDueMillis = now + MAX_QUIET_MILLIS;
            Release.expiredTags(store).forEach(tag -> Release.tag(store, tag));
        }
    }

    private void expirePartitions(TableStore store, long now) {
        if (now >= partitionsDueMillis
                && RetentionOptions.PARTITION_TIME.find(store.options()).isPresent()) {
            partitionsDueMillis = now
                    + RetentionOptions.PARTITION_INTERVAL.get(store.options()).toMillis();
            new PartitionExpiry(store).run();
        }
    }

    private void expireSnapshots(TableStore store, long now) {
        SnapshotExpiry expiry = new SnapshotExpiry(store, null);
        expiry.run();
        Snapshot oldest = expiry.firstKept();
        if (oldest != null) {
            long replacedMillis = store.snapshots()
                    .find(oldest.id() + 1)
                    .map(Snapshot::timeMillis)
                    .orElse(now);
            long retainedMillis = TimeUnit.MILLISECONDS.convert(RetentionOptions.SNAPSHOT_TIME.get(store.options()));
            dueMillis = replacedMillis + Math.min(retainedMillis, now - replacedMillis + MAX_QUIET_MILLIS);
            dueSnapshotId = oldest.id() + RetentionOptions.MAX_SNAPSHOTS.get(store.options());
        }
    }
}
