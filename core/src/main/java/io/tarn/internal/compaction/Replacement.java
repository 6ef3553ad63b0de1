package io.tarn.internal.compaction;

import io.tarn.data.BatchReader;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.commit.Committer;
import io.tarn.internal.commit.Delta;
import io.tarn.internal.commit.Update;
import io.tarn.internal.datafile.NewFiles;
import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.deletion.DeletionChange;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.BucketReader;
import io.tarn.internal.merge.Retractions;
import io.tarn.internal.store.FileIdentity;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.table.Compaction;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Puts new files in place of exactly those that were read, or fails. Rows committed meanwhile are never lost. */
final class Replacement implements Update {
    private final TableStore store;
    private final List<ManifestEntry> read;
    private final List<DeletionChange> deletions = new ArrayList<>();
    private final Function<BucketId, DeletionVectors> vectors;
    private final CommitKind kind;
    private List<ManifestEntry> added = List.of();

    /** An overwrite changes the layout of its partitions, so it also fails if they got other files. */
    Replacement(TableStore store, LiveFiles live, List<ManifestEntry> read, CommitKind kind) {
        this.store = store;
        this.read = read;
        this.vectors = DeletionVectors.of(store, live);
        this.kind = kind;
    }

    /** The rows of some files of one bucket, merged and without the deleted ones. */
    BatchReader rowsOf(List<ManifestEntry> bucket, RowType columns) {
        StoredRows stored = new StoredRows(store, vectors.apply(bucket.get(0).bucketId()));
        return new BucketReader(stored, columns, Filter.ALL, Retractions.DROP).read(bucket);
    }

    /** Commits files that {@code newFiles} owns. */
    Compaction.Result commit(List<ManifestEntry> files, NewFiles newFiles) {
        added = files;
        List<Location> written =
                new ArrayList<>(files.stream().map(store::locate).toList());
        LiveFiles.byBucket(read).forEach((bucket, replaced) -> {
            DeletionChange change = new DeletionChange(store, bucket, vectors.apply(bucket));
            replaced.forEach(entry -> change.remove(entry.file().name()));
            change.write(newFiles::createIndexFile);
            change.writtenFiles().forEach(file -> written.add(store.paths().indexFile(file)));
            deletions.add(change);
        });
        newFiles.handOver();
        Optional<Snapshot> snapshot =
                read.isEmpty() ? Optional.empty() : new Committer(store).commit(this, () -> store.discard(written));
        return new Compaction.Result(
                snapshot, read.size(), files.size(), ManifestEntry.sizeBytes(read), ManifestEntry.sizeBytes(files));
    }

    @Override
    public Optional<Delta> against(LiveFiles live) {
        Set<FileIdentity> present = live.inPartitions(ManifestEntry.partitions(read)).stream()
                .filter(entry -> !entry.isPending())
                .map(FileIdentity::of)
                .collect(Collectors.toSet());
        Function<BucketId, DeletionVectors> liveVectors = DeletionVectors.of(store, live);
        if (!read.stream().map(FileIdentity::of).allMatch(present::contains)
                || (kind == CommitKind.OVERWRITE && present.size() > read.size())
                || !LiveFiles.byBucket(read).keySet().stream()
                        .allMatch(bucket -> liveVectors.apply(bucket).isSameAs(vectors.apply(bucket)))) {
            throw conflict(store);
        }
        List<ManifestEntry> entries =
                new ArrayList<>(read.stream().map(ManifestEntry::asDeletion).toList());
        entries.addAll(added);
        List<IndexEntry> index = DeletionChange.applyAll(deletions, live);
        return Optional.of(new Delta(
                kind,
                entries,
                List.of(),
                kind == CommitKind.OVERWRITE ? withoutHashes(index != null ? index : live.indexFiles()) : index));
    }

    /** A partition that had dynamic buckets no longer goes by their hashes. */
    private List<IndexEntry> withoutHashes(List<IndexEntry> index) {
        Set<BinaryRow> partitions = ManifestEntry.partitions(read);
        return index.stream()
                .filter(file -> !file.type().equals(IndexEntry.HASH) || !partitions.contains(file.partition()))
                .toList();
    }

    static TarnException conflict(TableStore store) {
        return new TarnException(
                ErrorCode.COMMIT_CONFLICT,
                "The rewrite of " + store.name()
                        + " was dropped: another commit changed its partitions first. No row was lost; run it again.");
    }
}
