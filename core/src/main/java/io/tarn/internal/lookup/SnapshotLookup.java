package io.tarn.internal.lookup;

import io.tarn.data.Batch;
import io.tarn.data.IntBuilder;
import io.tarn.data.IntVector;
import io.tarn.data.RowBuilder;
import io.tarn.data.RowKind;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRowEncoder;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.engine.MergeEngine;
import io.tarn.internal.engine.MergeFunction;
import io.tarn.internal.engine.Merged;
import io.tarn.internal.engine.VersionSorter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.table.KeyLookup;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lookup by key in one snapshot of a primary-key table. */
public final class SnapshotLookup implements KeyLookup {
    private final TableStore store;
    private final RowType keyType;
    private final int[] trimmedKeyColumns;
    private final BinaryRowEncoder hasher;
    private final RowType records;
    private final BlockCache cache;
    private final Map<String, SearchedFile> files = new HashMap<>();
    private final RowBuilder versions;
    private final VersionSorter sorter;
    private final MergeFunction function;
    private final RowBuilder found;
    private final IntBuilder keyRows = new IntBuilder();
    private BucketFinder buckets;
    private @Nullable RowType checkedType;

    public SnapshotLookup(TableStore store) {
        TableSchema schema = store.schema();
        if (!schema.hasPrimaryKey()) {
            throw TarnException.invalidArgument("Cannot look rows of " + store.name()
                    + " up by key: it has no primary key. Scan it with a filter.");
        }
        this.store = store;
        keyType = schema.columns().select(schema.primaryKey());
        trimmedKeyColumns = keyType.indexesOf(schema.trimmedKey());
        hasher = new BinaryRowEncoder(schema.keyType());
        records = SystemColumns.recordType(schema.columns());
        cache = new BlockCache(store);
        versions = (RowBuilder) VectorBuilder.of(records);
        found = (RowBuilder) VectorBuilder.of(records);
        sorter = new VersionSorter(schema, records, 0);
        function = MergeEngine.of(schema).newFunction(records, records.size());
        buckets = findBuckets();
    }

    @Override
    public RowType keyType() {
        return keyType;
    }

    @Override
    public void refresh() {
        buckets = findBuckets();
    }

    private BucketFinder findBuckets() {
        LiveFiles live = LiveFiles.latest(store);
        List<ManifestEntry> entries = live.all();
        files.keySet()
                .retainAll(entries.stream().map(entry -> entry.file().name()).collect(Collectors.toSet()));
        Function<BucketId, DeletionVectors> deletions = DeletionVectors.of(store, live);
        return new BucketFinder(
                store.schema(),
                entries,
                bucket -> new SearchedBucket(
                        store, bucket, deletions.apply(bucket.get(0).bucketId()), this::searched));
    }

    private SearchedFile searched(ManifestEntry file) {
        return files.computeIfAbsent(file.file().name(), name -> new SearchedFile(store, file, cache));
    }

    @Override
    public Matches getAll(Batch keys) {
        checkType(keys.type());
        found.clear();
        keyRows.clear();
        List<Vector> trimmed = keys.columns(trimmedKeyColumns);
        for (int row = 0; row < keys.rowCount(); row++) {
            if (hasNull(keys, row)) {
                continue;
            }
            cache.trim();
            Key key = new Key(trimmed, row, hasher.encode(trimmed, row).hash());
            for (SearchedBucket bucket : buckets.mayHold(keys, row)) {
                if (addMerged(bucket.find(key))) {
                    keyRows.add(row);
                }
            }
        }
        List<Vector> columns = ((RowVector) found.build()).fields().subList(1, records.size());
        return new Matches(
                new Batch(store.schema().columns(), found.size(), columns),
                Arrays.copyOf(((IntVector) keyRows.build()).values(), found.size()));
    }

    private void checkType(RowType given) {
        if (given.equals(checkedType)) {
            return;
        }
        boolean fits = given.size() == keyType.size();
        for (int i = 0; fits && i < given.size(); i++) {
            fits = given.typeAt(i).notNull().equals(keyType.typeAt(i));
        }
        if (!fits) {
            throw TarnException.invalidArgument(
                    "Cannot look up " + given + " in " + store.name() + ". Its key is " + keyType + ".");
        }
        checkedType = given;
    }

    private static boolean hasNull(Batch keys, int row) {
        for (Vector column : keys.columns()) {
            if (column.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    /** Adds the row that a key's versions merge to, and tells whether there is one. */
    private boolean addMerged(List<Version> stored) {
        if (stored.size() <= 1) {
            boolean exists =
                    !stored.isEmpty() && !RowKind.retracts(stored.get(0).kind());
            if (exists) {
                RowCoding.read(stored.get(0).record(), found);
            }
            return exists;
        }
        versions.clear();
        stored.forEach(version -> RowCoding.read(version.record(), versions));
        IntVector kinds = new IntVector(
                stored.size(), stored.stream().mapToInt(Version::kind).toArray(), null);
        Batch rows = new Batch(records, stored.size(), ((RowVector) versions.build()).fields(), kinds);
        Merged merged = function.apply(rows, sorter.sort(rows));
        if (merged.retracts(0)) {
            return false;
        }
        found.append(Version.asRecords(merged.rows(), records.size()), merged.positions()[0], 1);
        return true;
    }

    @Override
    public void close() {
        cache.close();
    }
}
