package io.tarn.internal.compaction;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.store.FileIdentity;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/** The compaction that follows a commit. */
public final class AutomaticCompaction {
    private AutomaticCompaction() {}

    /**
     * Compacts those of a commit's buckets that need it. The rows are safe already, so a failure is only logged, except
     * where they or their changelog appear only through compaction.
     */
    public static void runAfter(TableStore writer, Snapshot commit, List<ManifestEntry> addedFiles) {
        TableStore store = writer.caughtUpWith(commit);
        CompactionPolicy policy = CompactionPolicy.of(store.schema());
        if (CompactionOptions.isWriteOnly(store.options()) || !policy.isDueAfter(commit, addedFiles.size())) {
            return;
        }
        Set<BucketId> buckets = LiveFiles.byBucket(addedFiles).keySet();
        try {
            if (ChangeOptions.isLookupTable(store.schema())) {
                compactUntilMerged(store, policy, buckets, commit, addedFiles);
            } else {
                plan(store, policy, new LiveFiles(store, commit), buckets, commit)
                        .tryRun(rows -> {});
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            if (ChangeOptions.hidesLevelZero(store.schema())) {
                throw new TarnException(
                        ErrorCode.COMMITTED_UNSEEN,
                        "The rows were committed to " + store.name() + " in snapshot " + commit.id()
                                + ", so do not write them again. They stay hidden until the table is compacted, which failed: "
                                + e.getMessage(),
                        e);
            }
            LoggerFactory.getLogger(AutomaticCompaction.class)
                    .warn("The rows were committed to {}, but compacting it failed", store.name(), e);
        }
    }

    /** A lost race means that another compaction took files of the bucket, so this ends however many writers there are. */
    private static void compactUntilMerged(
            TableStore store,
            CompactionPolicy policy,
            Set<BucketId> buckets,
            Snapshot commit,
            List<ManifestEntry> addedFiles) {
        Set<FileIdentity> added = addedFiles.stream().map(FileIdentity::of).collect(Collectors.toSet());
        Set<BucketId> waiting = buckets;
        LiveFiles live = new LiveFiles(store, commit);
        while (!waiting.isEmpty()) {
            PlannedCompaction compaction = plan(store, policy, live, waiting, commit);
            compaction.tryRun(rows -> {});
            if (!compaction.lostAny()) {
                return;
            }
            live = LiveFiles.latest(store);
            waiting = live.inBuckets(waiting).stream()
                    .filter(entry -> added.contains(FileIdentity.of(entry)))
                    .map(ManifestEntry::bucketId)
                    .collect(Collectors.toSet());
        }
    }

    private static PlannedCompaction plan(
            TableStore store, CompactionPolicy policy, LiveFiles live, Set<BucketId> buckets, Snapshot commit) {
        boolean isFull = CompactionOptions.isFullCompactionDue(store, commit);
        return new PlannedCompaction(store, live, live.inBuckets(buckets), isFull ? policy::full : policy::automatic);
    }
}
