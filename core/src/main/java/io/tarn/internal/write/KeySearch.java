package io.tarn.internal.write;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.data.Values;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRowEncoder;
import io.tarn.internal.datafile.FileZones;
import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.BucketReader;
import io.tarn.internal.merge.Retractions;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.predicate.Predicate;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a table holds the keys of some staged rows. Only those keys are indexed, so memory follows the write and
 * not the table, whose key columns are read once, on all cores.
 */
final class KeySearch {
    /** Up to this many rows, their keys are listed so that only the files and pages that hold them are read. */
    private static final int MAX_LISTED_KEYS = 20_000;

    private final TableStore store;
    private final RowType keyType;
    private final KeyIndex index;
    private final KeyPlaces places;

    KeySearch(TableStore store, KeyIndex index, KeyPlaces places) {
        this.store = store;
        this.keyType = store.schema().columns().select(store.schema().primaryKey());
        this.index = index;
        this.places = places;
    }

    /** Gives each staged key that is live in these files its place there, in the index. */
    void run(List<ManifestEntry> staged, List<ManifestEntry> files, Function<BucketId, DeletionVectors> deletions) {
        if (files.isEmpty()) {
            return;
        }
        Map<BucketId, Integer> numbers = new HashMap<>();
        for (ManifestEntry entry : files) {
            numbers.put(
                    entry.bucketId(),
                    places.partition(entry.partition())
                            .add(entry.bucket(), entry.file().rowCount()));
        }
        Filter filter = indexKeys(staged);
        store.runTasks(
                List.copyOf(LiveFiles.byBucket(new FileZones(store, files).mayMatch(filter))
                        .values()),
                bucket -> {
                    BucketId id = bucket.get(0).bucketId();
                    search(
                            new BucketReader(
                                    new StoredRows(store, deletions.apply(id)), keyType, filter, Retractions.DROP),
                            bucket,
                            requireNonNull(numbers.get(id)));
                });
    }

    /** Returns a condition that every key meets. */
    private Filter indexKeys(List<ManifestEntry> staged) {
        boolean lists = ManifestEntry.rowCount(staged) <= MAX_LISTED_KEYS;
        Field first = store.schema().keyType().field(0);
        List<@Nullable Object> listed = new ArrayList<>();
        BinaryRowEncoder encoder = new BinaryRowEncoder(keyType);
        PendingRows.readStaged(store, staged, keyType, keys -> {
            for (int row = 0; row < keys.rowCount(); row++) {
                index.findOrAdd(encoder.encode(keys.columns(), row));
                if (lists) {
                    listed.add(Values.get(first.type(), keys.column(first.name()), row));
                }
            }
        });
        return lists ? Filter.bind(Predicate.in(first.name(), listed), keyType) : Filter.ALL;
    }

    private void search(BucketReader reader, List<ManifestEntry> bucket, int place) {
        BinaryRowEncoder encoder = new BinaryRowEncoder(keyType);
        // Without retractions every stored key is live, and meeting one twice does no harm.
        boolean merges = bucket.stream().anyMatch(entry -> entry.file().mayHoldRetractions());
        long[] found = new long[Batch.DEFAULT_ROWS];
        (merges ? reader.read(bucket) : reader.readUnmerged(bucket)).drainTo(keys -> {
            for (int from = 0; from < keys.rowCount(); from += found.length) {
                int count = Math.min(found.length, keys.rowCount() - from);
                for (int i = 0; i < count; i++) {
                    found[i] = index.find(encoder.encode(keys.columns(), from + i));
                }
                settle(found, count, place);
            }
        });
    }

    private synchronized void settle(long[] entries, int count, int place) {
        for (int i = 0; i < count; i++) {
            if (entries[i] != KeyIndex.ABSENT) {
                int other = index.numberOf(entries[i]);
                if (other != KeyPlaces.NOWHERE && other != place) {
                    throw TarnException.unsupported("Cannot write to " + store.name()
                            + ": concurrent writers left a key in both " + describe(other) + " and " + describe(place)
                            + ". Overwrite one of those partitions.");
                }
                index.setNumber(entries[i], place);
            }
        }
    }

    private String describe(int number) {
        KeyPlaces.Place place = places.get(number);
        return "bucket " + place.bucket() + " of "
                + store.paths().describe(place.partition().value());
    }
}
