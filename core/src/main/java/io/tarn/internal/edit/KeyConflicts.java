package io.tarn.internal.edit;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.commit.Amendment;
import io.tarn.internal.commit.Delta;
import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.BucketReader;
import io.tarn.internal.merge.Retractions;
import io.tarn.internal.merge.Sections;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks that a change to a primary-key table writes each key once, and none that another commit wrote meanwhile. */
record KeyConflicts(TableStore store, Meanwhile meanwhile, long changedRows) implements Amendment {
    /** The written files have their keys in the buckets where the table has them now. */
    @Override
    public Optional<Delta> apply(LiveFiles live, Optional<Delta> written) {
        if (written.isEmpty()) {
            return written;
        }
        Map<BucketId, List<ManifestEntry>> ours =
                LiveFiles.byBucket(written.get().entries());
        Set<BinaryRow> partitions =
                ours.keySet().stream().map(BucketId::partition).collect(Collectors.toSet());
        List<ManifestEntry> changes = meanwhile.changes(live);
        if (changes.stream()
                .anyMatch(
                        entry -> entry.kind() == ManifestEntry.Kind.DELETE && partitions.contains(entry.partition()))) {
            throw meanwhile.conflict("another commit has replaced a partition");
        }
        Map<BucketId, List<ManifestEntry>> theirs = LiveFiles.byBucket(changes);
        AtomicLong keys = new AtomicLong();
        AtomicBoolean sharesKey = new AtomicBoolean();
        store.runTasks(List.copyOf(ours.entrySet()), bucket -> {
            long own = countKeys(bucket.getValue());
            keys.addAndGet(own);
            List<ManifestEntry> others = theirs.get(bucket.getKey());
            if (others != null
                    && countKeys(Stream.concat(others.stream(), bucket.getValue().stream())
                                    .toList())
                            < own + countKeys(others)) {
                sharesKey.set(true);
            }
        });
        if (sharesKey.get()) {
            throw meanwhile.conflict("another commit has written some of the same keys");
        }
        if (keys.get() < changedRows) {
            throw EditWriter.changedTwice(store);
        }
        return written;
    }

    /** The distinct keys of some files of a bucket, deleted ones included. Only files that overlap are read. */
    private long countKeys(List<ManifestEntry> files) {
        RowType keyType = store.schema().keyType();
        BucketReader reader =
                new BucketReader(new StoredRows(store, DeletionVectors.NONE), keyType, Filter.ALL, Retractions.KEEP);
        // Files of different commits may share a level and still overlap.
        List<ManifestEntry> runs = files.stream()
                .map(entry -> entry.withFile(entry.file().atLevel(0)))
                .toList();
        long count = 0;
        for (List<ManifestEntry> section : Sections.of(keyType, runs)) {
            if (section.size() == 1) {
                count += ManifestEntry.rowCount(section);
                continue;
            }
            try (BatchReader keys = reader.read(section)) {
                for (Batch batch = keys.next(); batch != null; batch = keys.next()) {
                    count += batch.rowCount();
                }
            }
        }
        return count;
    }
}
