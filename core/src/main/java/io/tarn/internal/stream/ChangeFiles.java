package io.tarn.internal.stream;

import io.tarn.internal.datafile.FileZones;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.evolution.Transition;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.ManifestFile;
import io.tarn.internal.scan.DataSplit;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.PartitionMatcher;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Finds the files that hold one snapshot's changes. */
record ChangeFiles(TableStore store, Filter filter) {
    /** The data files of a commit that only adds rows. */
    List<DataSplit> appended(Snapshot snapshot) {
        return snapshot.commitKind() == CommitKind.APPEND ? added(snapshot) : List.of();
    }

    /** The data files that any commit adds. */
    List<DataSplit> added(Snapshot snapshot) {
        List<ManifestEntry> files = addedBy(snapshot, snapshot.delta());
        // Writers of unbucketed tables each count from 0, and postponed rows have no numbers yet.
        BucketMode mode = BucketMode.of(store.schema());
        if (mode != BucketMode.UNAWARE && mode != BucketMode.POSTPONE) {
            files.sort(Comparator.comparingLong(entry -> entry.file().minSequence()));
        }
        return splits(files);
    }

    /** The changelog files. An overwrite's would tell of the new rows only, so they do not count. */
    List<DataSplit> logged(Snapshot snapshot) {
        Snapshot.ManifestList changelog = snapshot.changelog();
        if (changelog == null || snapshot.commitKind() == CommitKind.OVERWRITE) {
            return List.of();
        }
        return splits(addedBy(snapshot, changelog));
    }

    /** The files that still wait for a bucket. */
    List<DataSplit> pending(Snapshot snapshot) {
        return splits(new LiveFiles(store, snapshot)
                .matching(filter.on(store.schema().partitionKeys())).stream()
                        .filter(ManifestEntry::isPending)
                        .toList());
    }

    private List<ManifestEntry> addedBy(Snapshot snapshot, Snapshot.ManifestList list) {
        TableSchema schema = store.schema();
        PartitionMatcher partitions = new PartitionMatcher(schema.partitionType(), filter.on(schema.partitionKeys()));
        List<ManifestEntry> files = new ArrayList<>();
        for (ManifestFile manifest : store.manifests().readList(list)) {
            files.addAll(store.manifests().read(manifest, bucket -> partitions.matches(bucket.partition())));
        }
        files.removeIf(entry -> entry.kind() == ManifestEntry.Kind.DELETE);
        Transition.checkShowable(store, snapshot, () -> files);
        return files;
    }

    /** A bucket's changes stay in one split, which keeps their order. */
    private List<DataSplit> splits(List<ManifestEntry> files) {
        TableSchema schema = store.schema();
        Filter onRows = filter.beyond(schema.partitionKeys());
        List<ManifestEntry> matching =
                new FileZones(store, files).mayMatch(schema.hasPrimaryKey() ? onRows.on(schema.trimmedKey()) : onRows);
        Collection<List<ManifestEntry>> parts = BucketMode.of(schema) == BucketMode.UNAWARE
                ? matching.stream().map(List::of).toList()
                : LiveFiles.byBucket(matching).values();
        return parts.stream()
                .map(part -> new DataSplit(part, DeletionVectors.NONE, DataSplit.Reading.CHANGES))
                .toList();
    }
}
