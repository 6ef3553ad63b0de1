package io.tarn.internal.commit;

import static io.tarn.internal.store.LiveFiles.entryCount;

import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.ManifestFile;
import io.tarn.internal.options.Option;
import io.tarn.internal.store.ManifestReplay;
import io.tarn.internal.store.TableStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Keeps a snapshot's manifests few and sorted by partition. Small ones at the end are merged once they are many. All
 * are merged when the table has grown by a quarter or a third of its entries are dead, so each entry is rewritten a
 * few times however long the history.
 */
final class ManifestMerger {
    static final Option<Integer> MIN_COUNT = Option.integer(
            "manifest.merge-min-count", "30", 1, "How many small manifests gather before they are merged.");

    private static final long SMALL_MANIFEST_ENTRIES = 256;
    private static final long MIN_FULL_MERGE_ENTRIES = 2000;
    private static final double FULL_MERGE_GROWTH = 1.25;
    /** Decoded entries take about this many times the space of their compressed manifests. */
    private static final int DECODED_SIZE_FACTOR = 16;

    private final TableStore store;

    ManifestMerger(TableStore store) {
        this.store = store;
    }

    /** Manifests that replay to the same files as {@code base}, which {@code added} will follow. */
    List<ManifestFile> merge(
            List<ManifestFile> base,
            List<ManifestFile> added,
            boolean all,
            Function<List<ManifestEntry>, List<ManifestFile>> write) {
        int from = all || needsFullMerge(base, added) ? 0 : startOfSmallTail(base);
        if (!all && base.size() - from < 2) {
            return base;
        }
        List<List<ManifestEntry>> entries = base.subList(from, base.size()).stream()
                .map(store.manifests()::read)
                .toList();
        List<ManifestFile> merged = new ArrayList<>(base.subList(0, from));
        merged.addAll(write.apply(ManifestReplay.net(entries)));
        return merged;
    }

    private boolean needsFullMerge(List<ManifestFile> base, List<ManifestFile> added) {
        long entries = entryCount(base);
        if (entries < MIN_FULL_MERGE_ENTRIES) {
            return false;
        }
        long deletions = base.stream().mapToLong(ManifestFile::deletedFiles).sum();
        long sizeBytes = base.stream().mapToLong(ManifestFile::sizeBytes).sum();
        boolean hasGrown = growthStep(entries + entryCount(added)) > growthStep(entries);
        return (hasGrown || 6 * deletions > entries)
                && sizeBytes * DECODED_SIZE_FACTOR <= store.memory().manifestBytes();
    }

    private static int growthStep(long entries) {
        return (int) (Math.log((double) entries) / Math.log(FULL_MERGE_GROWTH));
    }

    /** Where the small manifests at the end start, or the end if they are still few. */
    private int startOfSmallTail(List<ManifestFile> base) {
        int from = base.size();
        while (from > 0 && entryCount(base.subList(from - 1, from)) < SMALL_MANIFEST_ENTRIES) {
            from--;
        }
        return base.size() - from >= MIN_COUNT.get(store.options()) ? from : base.size();
    }
}
