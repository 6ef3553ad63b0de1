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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        Map<BucketId, Boolean> due = dueAfter(store, commit, addedFiles);
        if (due.isEmpty()) {
            return;
        }
        try {
            if (ChangeOptions.isLookupTable(store.schema())) {
                compactUntilMerged(store, due, commit, addedFiles);
            } else {
                tryOnce(store, new LiveFiles(store, commit), due);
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

    /** The buckets to look at after a commit, and whether each is to be compacted fully. */
    public static Map<BucketId, Boolean> dueAfter(TableStore store, Snapshot commit, List<ManifestEntry> addedFiles) {
        return CompactionPolicy.of(store.schema()).isDueAfter(commit, addedFiles.size())
                ? bucketsOf(store, addedFiles, CompactionOptions.isFullCompactionDue(store, commit))
                : Map.of();
    }

    /** The same for the buckets whose rows or changelog wait for a compaction, whoever committed them. */
    public static Map<BucketId, Boolean> owed(TableStore store) {
        boolean isFull = ChangeOptions.producer(store.schema()) == ChangeOptions.Producer.FULL_COMPACTION;
        if (!isFull && !ChangeOptions.isLookupTable(store.schema())) {
            return Map.of();
        }
        return bucketsOf(
                store,
                LiveFiles.latest(store).all().stream()
                        .filter(entry -> entry.file().level() == 0)
                        .toList(),
                isFull);
    }

    private static Map<BucketId, Boolean> bucketsOf(TableStore store, List<ManifestEntry> files, boolean isFull) {
        Map<BucketId, Boolean> buckets = new LinkedHashMap<>();
        if (!CompactionOptions.isWriteOnly(store.options())) {
            files.forEach(entry -> buckets.put(entry.bucketId(), isFull));
        }
        return buckets;
    }

    /** Compacts buckets that are due, as they are now. Returns false if it lost a race for any. */
    public static boolean tryNow(TableStore writer, Map<BucketId, Boolean> due) {
        LiveFiles live = LiveFiles.latest(writer);
        Snapshot latest = live.snapshot();
        return tryOnce(latest == null ? writer : writer.caughtUpWith(latest), live, due);
    }

    private static boolean tryOnce(TableStore store, LiveFiles live, Map<BucketId, Boolean> due) {
        CompactionPolicy policy = CompactionPolicy.of(store.schema());
        PlannedCompaction compaction = new PlannedCompaction(
                store,
                live,
                live.inBuckets(due.keySet()),
                (files, deletions) -> due.getOrDefault(files.get(0).bucketId(), false)
                        ? policy.full(files, deletions)
                        : policy.automatic(files, deletions));
        compaction.tryRun(rows -> {});
        return !compaction.lostAny();
    }

    /** A lost race means that another compaction took files of the bucket, so this ends however many writers there are. */
    private static void compactUntilMerged(
            TableStore store, Map<BucketId, Boolean> due, Snapshot commit, List<ManifestEntry> addedFiles) {
        Set<FileIdentity> added = addedFiles.stream().map(FileIdentity::of).collect(Collectors.toSet());
        Map<BucketId, Boolean> waiting = new LinkedHashMap<>(due);
        LiveFiles live = new LiveFiles(store, commit);
        while (!waiting.isEmpty() && !tryOnce(store, live, waiting)) {
            live = LiveFiles.latest(store);
            waiting.keySet()
                    .retainAll(live.inBuckets(waiting.keySet()).stream()
                            .filter(entry -> added.contains(FileIdentity.of(entry)))
                            .map(ManifestEntry::bucketId)
                            .collect(Collectors.toSet()));
        }
    }
}
