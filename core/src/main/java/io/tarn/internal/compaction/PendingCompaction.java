package io.tarn.internal.compaction;

import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Compaction;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Moves the pending files of a postponed table into buckets, and then compacts those. */
public final class PendingCompaction implements Compaction {
    private final TableStore store;
    private final List<ManifestEntry> files;
    private final Supplier<Compaction> afterwards;

    private PendingCompaction(TableStore store, List<ManifestEntry> files, Supplier<Compaction> afterwards) {
        this.store = store;
        this.files = files;
        this.afterwards = afterwards;
    }

    /** A compaction of the matching partitions, which is planned once their pending rows, if any, are placed. */
    static Compaction before(
            TableStore store, Filter partitions, BiFunction<LiveFiles, List<ManifestEntry>, Compaction> plan) {
        LiveFiles live = LiveFiles.latest(store);
        List<ManifestEntry> files = live.matching(partitions);
        if (files.stream().noneMatch(ManifestEntry::isPending)) {
            return plan.apply(live, files);
        }
        return new PendingCompaction(store, files, () -> {
            LiveFiles placed = LiveFiles.latest(store);
            return plan.apply(placed, placed.matching(partitions));
        });
    }

    /** Places what is pending where files are about to be added. Placed later, older rows would win over theirs. */
    public static void runBefore(TableStore store, List<ManifestEntry> added) {
        if (BucketMode.of(store.schema()) == BucketMode.POSTPONE) {
            place(store, added.stream().filter(entry -> !entry.isPending()).toList());
        }
    }

    /** Places what is pending in the matching partitions, so that reads see it. */
    public static void place(TableStore store, Filter partitions) {
        if (BucketMode.of(store.schema()) == BucketMode.POSTPONE) {
            place(
                    store,
                    LiveFiles.latest(store).matching(partitions).stream()
                            .filter(ManifestEntry::isPending)
                            .toList());
        }
    }

    /** Places what is pending in the partitions of some files, with the compaction that follows a write. */
    private static void place(TableStore store, List<ManifestEntry> files) {
        PendingPlacement placement = new PendingPlacement(store, files);
        placement.commit().ifPresent(snapshot -> AutomaticCompaction.runAfter(store, snapshot, placement.addedFiles()));
    }

    @Override
    public int fileCount() {
        return pending().size();
    }

    @Override
    public long rowCount() {
        return ManifestEntry.rowCount(pending());
    }

    private List<ManifestEntry> pending() {
        return files.stream().filter(ManifestEntry::isPending).toList();
    }

    @Override
    public Result run(LongConsumer progress) {
        Optional<Snapshot> placed = new PendingPlacement(store, pending()).commit();
        progress.accept(rowCount());
        Optional<Snapshot> last = afterwards.get().run().snapshot().or(() -> placed);
        List<ManifestEntry> after = last.map(
                        snapshot -> new LiveFiles(store, snapshot).inPartitions(ManifestEntry.partitions(files)))
                .orElse(files);
        return new Result(
                last, files.size(), after.size(), ManifestEntry.sizeBytes(files), ManifestEntry.sizeBytes(after));
    }
}
