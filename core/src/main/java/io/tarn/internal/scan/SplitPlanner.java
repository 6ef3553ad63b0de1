package io.tarn.internal.scan;

import io.tarn.internal.datafile.FileZones;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.engine.MergeEngine;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.Sections;
import io.tarn.internal.options.Option;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.table.Split;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Finds the files that can hold matching rows, and packs them into splits. */
public final class SplitPlanner {
    private static final Option<Long> TARGET_SIZE =
            Option.size("source.split.target-size", "128 mb", "The most data in one split, unless it must be merged.");
    private static final Option<Long> OPEN_FILE_COST = Option.size(
            "source.split.open-file-cost", "4 mb", "The least that a file counts towards its split's size.");

    public static final List<Option<?>> OPTIONS = List.of(TARGET_SIZE, OPEN_FILE_COST);

    private final TableStore store;
    private final TableSchema schema;
    private final Filter filter;
    private final Filter onRows;
    private final long openFileCost;

    public SplitPlanner(TableStore store, Filter filter) {
        this.store = store;
        this.schema = store.schema();
        this.filter = filter;
        this.onRows = filter.beyond(schema.partitionKeys());
        this.openFileCost = OPEN_FILE_COST.get(store.options());
    }

    /** The splits of a batch read. */
    public List<Split> plan(LiveFiles live) {
        return plan(live, Visibility.of(schema));
    }

    List<Split> plan(LiveFiles live, Visibility visibility) {
        List<ManifestEntry> files =
                BucketPruner.prune(schema, filter, visibility.among(live.matching(filter.on(schema.partitionKeys()))));

        boolean merges = visibility.needsMerge(schema);
        files = new FileZones(store, files).mayMatch(merges ? onRows.on(schema.trimmedKey()) : onRows);
        // A small scan is still spread over all cores.
        long share = ManifestEntry.sizeBytes(files) / store.workers().parallelism();
        long targetBytes = Math.min(TARGET_SIZE.get(store.options()), Math.max(share, 4 * openFileCost));
        RowType keyType = schema.keyType();
        boolean keepsWriteOrder = BucketMode.of(schema) == BucketMode.FIXED;
        boolean boundsMergedRows = !merges || MergeEngine.of(schema).picksStoredRow();
        DataSplit.Reading reading = merges ? DataSplit.Reading.MERGED : DataSplit.Reading.UNMERGED;
        Function<BucketId, DeletionVectors> deletions = DeletionVectors.of(store, live);
        List<Split> splits = new ArrayList<>();
        LiveFiles.byBucket(files).forEach((id, bucket) -> {
            DeletionVectors vectors = deletions.apply(id);
            Consumer<List<ManifestEntry>> sink =
                    part -> splits.add(new DataSplit(part, vectors.restrictedTo(part), reading));
            if (merges) {
                List<List<ManifestEntry>> sections = Sections.of(keyType, bucket).stream()
                        .filter(section -> mayMatch(section, boundsMergedRows))
                        .toList();
                pack(
                        sections,
                        ManifestEntry::sizeBytes,
                        targetBytes,
                        part -> sink.accept(part.stream().flatMap(List::stream).toList()));
            } else {
                if (keepsWriteOrder) {
                    bucket.sort(Comparator.comparingLong(entry -> entry.file().minSequence()));
                }
                pack(bucket, entry -> entry.file().sizeBytes(), targetBytes, sink);
            }
        });
        return splits;
    }

    /**
     * A section is skipped only whole: a file that cannot match may still hide a row that would. And an aggregate of
     * several files' rows may lie in none of their ranges.
     */
    private boolean mayMatch(List<ManifestEntry> section, boolean boundsMergedRows) {
        return (section.size() > 1 && !boundsMergedRows)
                || !new FileZones(store, section).mayMatch(onRows).isEmpty();
    }

    private <T> void pack(List<T> items, ToLongFunction<T> size, long targetBytes, Consumer<List<T>> sink) {
        int start = 0;
        long bytes = 0;
        for (int i = 0; i < items.size(); i++) {
            long weight = Math.max(size.applyAsLong(items.get(i)), openFileCost);
            if (i > start && bytes + weight > targetBytes) {
                sink.accept(items.subList(start, i));
                start = i;
                bytes = 0;
            }
            bytes += weight;
        }
        if (start < items.size()) {
            sink.accept(items.subList(start, items.size()));
        }
    }
}
