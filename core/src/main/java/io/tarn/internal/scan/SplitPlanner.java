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

/** Finds the files that can hold matching rows, and packs them into splits. */
public final class SplitPlanner {
    public static final List<Option<?>> OPTIONS = List.of(SplitPacker.TARGET_SIZE, SplitPacker.OPEN_FILE_COST);

    private final TableStore store;
    private final TableSchema schema;
    private final Filter filter;
    private final Filter onRows;

    public SplitPlanner(TableStore store, Filter filter) {
        this.store = store;
        this.schema = store.schema();
        this.filter = filter;
        this.onRows = filter.beyond(schema.partitionKeys());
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
        SplitPacker packer = SplitPacker.of(store.options(), ManifestEntry.sizeBytes(files), store.workers());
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
                packer.pack(
                        sections,
                        ManifestEntry::sizeBytes,
                        part -> sink.accept(part.stream().flatMap(List::stream).toList()));
            } else {
                if (keepsWriteOrder) {
                    bucket.sort(Comparator.comparingLong(entry -> entry.file().minSequence()));
                }
                packer.pack(bucket, entry -> entry.file().sizeBytes(), sink);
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
}
