package io.tarn.internal.edit;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.commit.Amendment;
import io.tarn.internal.commit.Delta;
import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.engine.MergeEngine;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.BucketReader;
import io.tarn.internal.merge.Retractions;
import io.tarn.internal.merge.Sections;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.Partitions;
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
record KeyConflicts(TableStore store, Meanwhile meanwhile, long changedRows, boolean keysMayRepeat)
        implements Amendment {
    /** The written files have their keys in the buckets where the table has them now. */
    @Override
    public Optional<Delta> apply(LiveFiles live, Optional<Delta> written) {
        if (changedRows == 0) {
            return written;
        }
        List<ManifestEntry> files = written.map(Delta::entries).orElse(List.of());
        List<ManifestEntry> changes = meanwhile.changes(live);
        refuseUncomparable(files, changes);

        Map<BucketId, List<ManifestEntry>> theirs = byHome(changes);
        AtomicLong keys = new AtomicLong();
        AtomicBoolean sharesKey = new AtomicBoolean();
        store.runTasks(List.copyOf(byHome(files).entrySet()), home -> {
            long own = countKeys(home.getValue());
            keys.addAndGet(own);
            List<ManifestEntry> others = theirs.get(home.getKey());
            if (others != null
                    && countKeys(Stream.concat(others.stream(), home.getValue().stream())
                                    .toList())
                            < own + countKeys(others)) {
                sharesKey.set(true);
            }
        });
        // Across partitions, a row that would change nothing is not stored: the delete of a key that has gone
        // meanwhile, or a row that is not its key's first.
        boolean mayDropRows = keysMove() && MergeEngine.of(store.schema()).firstWriteWins();
        boolean lacksKeys = keys.get() < changedRows;
        if (sharesKey.get() || (lacksKeys && keysMove() && !changes.isEmpty())) {
            throw meanwhile.conflict("another commit has written some of the same keys");
        }
        if (lacksKeys && !mayDropRows && !keysMayRepeat) {
            throw EditWriter.changedTwice(store);
        }
        return written;
    }

    private void refuseUncomparable(List<ManifestEntry> files, List<ManifestEntry> changes) {
        Set<BinaryRow> partitions = ManifestEntry.partitions(files);
        for (ManifestEntry entry :
                Stream.concat(meanwhile.unseen().stream(), changes.stream()).toList()) {
            if (keysMove() || partitions.contains(entry.partition())) {
                if (entry.kind() == ManifestEntry.Kind.DELETE) {
                    throw meanwhile.conflict("another commit has replaced a partition");
                }
                if (entry.isPending()) {
                    throw meanwhile.conflict("another commit has left rows pending in the same partition");
                }
            }
        }
    }

    private boolean keysMove() {
        return BucketMode.of(store.schema()) == BucketMode.CROSS_PARTITION;
    }

    /** Groups the files that may share a key: those of a bucket or, where keys move, all that the key leaves open. */
    private Map<BucketId, List<ManifestEntry>> byHome(List<ManifestEntry> files) {
        if (!keysMove()) {
            return LiveFiles.byBucket(files);
        }
        return files.stream()
                .collect(Collectors.groupingBy(
                        entry -> new BucketId(Partitions.fixedByKey(store.schema(), entry.partition()), 0)));
    }

    /** The distinct keys of some files, deleted ones included. Only files that overlap are read. */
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
            count += section.size() == 1
                    ? ManifestEntry.rowCount(section)
                    : reader.read(section).countRows();
        }
        return count;
    }
}
