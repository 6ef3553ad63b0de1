package io.tarn.internal.compaction;

import static java.util.Objects.requireNonNull;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.commit.Committer;
import io.tarn.internal.commit.Delta;
import io.tarn.internal.datafile.NewFiles;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.FileRewriter;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Compaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/** Tasks for some buckets, run on the local cores and committed as one snapshot. */
public final class PlannedCompaction implements Compaction {
    private final TableStore store;
    private final Map<BucketId, CompactionTask> tasks = new LinkedHashMap<>();
    private boolean hasRun;

    private PlannedCompaction(
            TableStore store, List<ManifestEntry> files, Function<List<ManifestEntry>, List<Rewrite>> pick) {
        this.store = store;
        LiveFiles.byBucket(files).forEach((bucket, bucketFiles) -> {
            CompactionTask task = new CompactionTask(pick.apply(bucketFiles));
            if (!task.changedInputs().isEmpty()) {
                tasks.put(bucket, task);
            }
        });
    }

    public static Compaction full(TableStore store) {
        return new PlannedCompaction(store, LiveFiles.latest(store).all(), CompactionPolicy.of(store.schema())::full);
    }

    /** Compacts those of a commit's buckets that need it. The rows are safe already, so a failure is only logged. */
    public static void runAfter(TableStore store, Snapshot commit, List<ManifestEntry> addedFiles) {
        CompactionPolicy policy = CompactionPolicy.of(store.schema());
        if (CompactionOptions.isWriteOnly(store.options()) || !policy.isDueAfter(commit, addedFiles.size())) {
            return;
        }
        Set<BucketId> buckets = LiveFiles.byBucket(addedFiles).keySet();
        try {
            List<ManifestEntry> files = new LiveFiles(store, commit)
                    .inPartitions(buckets.stream().map(BucketId::partition).collect(Collectors.toSet())).stream()
                            .filter(entry -> buckets.contains(entry.bucketId()))
                            .toList();
            new PlannedCompaction(store, files, policy::automatic).run();
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!(e instanceof TarnException failure && failure.code() == ErrorCode.COMMIT_CONFLICT)) {
                LoggerFactory.getLogger(PlannedCompaction.class)
                        .warn("The rows were committed to {}, but compacting it failed", store.name(), e);
            }
        }
    }

    @Override
    public int fileCount() {
        return tasks.values().stream()
                .mapToInt(task -> task.changedInputs().size())
                .sum();
    }

    @Override
    public long rowCount() {
        return tasks.values().stream().mapToLong(CompactionTask::rewrittenRows).sum();
    }

    @Override
    public Result run(LongConsumer progress) {
        if (hasRun) {
            throw new IllegalStateException("This compaction has run; plan another");
        }
        hasRun = true;
        if (tasks.isEmpty()) {
            return new Result(Optional.empty(), 0, 0, 0, 0);
        }
        try (NewFiles newFiles = new NewFiles(store)) {
            FileRewriter rewriter = new FileRewriter(store, newFiles, DataFile.Source.COMPACTED);
            List<CompactionTask> largestFirst = new ArrayList<>(tasks.values());
            largestFirst.sort(
                    Comparator.comparingLong(CompactionTask::rewrittenRows).reversed());
            store.runTasks(largestFirst, task -> task.run(rewriter, progress));
            newFiles.handOver();
        }
        Optional<Snapshot> snapshot =
                new Committer(store).commit(this::against, () -> tasks.values().forEach(this::discard));
        if (snapshot.isEmpty()) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "The compaction of " + store.name() + " was dropped: another commit replaced its files first."
                            + " No row was lost; compact again if there is still need.");
        }
        List<ManifestEntry> before = all(CompactionTask::changedInputs);
        List<ManifestEntry> after = all(CompactionTask::outputs);
        return new Result(
                snapshot, before.size(), after.size(), ManifestEntry.sizeBytes(before), ManifestEntry.sizeBytes(after));
    }

    /** Drops the tasks that lost a race, and commits the others. */
    private Optional<Delta> against(LiveFiles live) {
        Set<BinaryRow> partitions =
                tasks.keySet().stream().map(BucketId::partition).collect(Collectors.toSet());
        Map<BucketId, List<ManifestEntry>> liveFiles = LiveFiles.byBucket(live.inPartitions(partitions));
        for (BucketId bucket : List.copyOf(tasks.keySet())) {
            CompactionTask task = requireNonNull(tasks.get(bucket));
            if (!task.fits(liveFiles.getOrDefault(bucket, List.of()))) {
                tasks.remove(bucket);
                discard(task);
            }
        }
        List<ManifestEntry> entries = new ArrayList<>();
        all(CompactionTask::changedInputs).forEach(entry -> entries.add(entry.asDeletion()));
        entries.addAll(all(CompactionTask::outputs));
        return entries.isEmpty() ? Optional.empty() : Optional.of(new Delta(CommitKind.COMPACT, entries, null));
    }

    private List<ManifestEntry> all(Function<CompactionTask, List<ManifestEntry>> files) {
        return tasks.values().stream()
                .flatMap(task -> files.apply(task).stream())
                .toList();
    }

    private void discard(CompactionTask task) {
        store.discard(task.writtenFiles().stream().map(store::locate).toList());
    }
}
