package io.tarn.internal.check;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.LongVector;
import io.tarn.data.RowKind;
import io.tarn.data.ValueOrder;
import io.tarn.data.Vector;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.binaryrow.BinaryRowEncoder;
import io.tarn.internal.datafile.FileZones;
import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.filter.Zones;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.KeyOrder;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.store.BucketFunction;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Reads every value of one file, which verifies its checksums, and compares them with what its manifest says. */
final class FileCheck {
    private final TableStore store;
    private final TableSchema schema;
    private final ManifestEntry entry;
    private final Location place;
    private final boolean isChangelog;
    private final RowType columns;
    private final KeyOrder keyOrder;
    private final int[] knownHashes;
    private final List<Zones.Column> bounds = new ArrayList<>();
    private BinaryRow lastKey = BinaryRow.EMPTY;
    private long rowCount;
    private long retractionCount;

    /** {@code knownHashes} are those of a dynamic bucket's index, ascending; empty for another bucket. */
    FileCheck(NamedFile file, int[] knownHashes) {
        this.entry = file.entry();
        this.store = file.store().atSchema(entry.file().schemaId());
        this.schema = store.schema();
        this.place = store.locate(entry);
        this.isChangelog = file.isChangelog();
        this.columns = schema.hasPrimaryKey() ? SystemColumns.recordType(schema.columns()) : schema.columns();
        this.keyOrder = new KeyOrder(schema.keyType());
        this.knownHashes = knownHashes;
        FileZones zones = new FileZones(store, List.of(entry));
        schema.columns().fields().forEach(column -> bounds.add(zones.column(column)));
    }

    void run(LongConsumer progress) {
        try (BatchReader reader =
                new StoredRows(store, DeletionVectors.NONE).readWithKinds(entry, columns, Filter.ALL)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                checkStatistics(batch);
                checkBucket(batch);
                // Postponed files are neither sorted nor numbered.
                if (schema.hasPrimaryKey() && entry.bucket() >= 0) {
                    checkKeys(batch);
                    checkVersions(batch);
                }
                rowCount += batch.rowCount();
                progress.accept(batch.rowCount());
            }
        }
        DataFile file = entry.file();
        require(
                rowCount == file.rowCount(),
                () -> "it has " + rowCount + " rows, and its manifest says " + file.rowCount());
        if (schema.hasPrimaryKey() && entry.bucket() >= 0 && !isChangelog) {
            require(isKey(lastKey, file.maxKey()), () -> "its last key is not the one in its manifest");
            require(
                    retractionCount == 0 || file.retractionCount() == null || file.retractionCount() == retractionCount,
                    () -> "it has " + retractionCount + " deletes, and its manifest says " + file.retractionCount());
        }
    }

    private void checkKeys(Batch batch) {
        List<Vector> keys = batch.select(columns.indexesOf(schema.trimmedKey())).columns();
        int least = isChangelog ? 0 : 1;
        if (rowCount == 0) {
            require(
                    isChangelog
                            || isKey(
                                    BinaryRow.of(schema.keyType(), keys, 0),
                                    entry.file().minKey()),
                    () -> "its first key is not the one in its manifest");
        } else {
            requireAt(0, keyOrder.compare(keys, 0, decode(lastKey), 0) >= least, "is out of key order");
        }
        for (int row = 1; row < batch.rowCount(); row++) {
            requireAt(row, keyOrder.compare(keys, row, keys, row - 1) >= least, "is out of key order");
        }
        lastKey = BinaryRow.of(schema.keyType(), keys, batch.rowCount() - 1);
    }

    private boolean isKey(BinaryRow found, BinaryRow recorded) {
        return found.fieldCount() == 0 || keyOrder.compare(decode(found), 0, decode(recorded), 0) == 0;
    }

    private List<Vector> decode(BinaryRow key) {
        return BinaryRow.toBatch(schema.keyType(), List.of(key)).columns();
    }

    private void checkVersions(Batch batch) {
        long[] sequences = ((LongVector) batch.column(0)).values();
        for (int row = 0; row < batch.rowCount(); row++) {
            requireAt(
                    row,
                    sequences[row] >= entry.file().minSequence()
                            && sequences[row] <= entry.file().maxSequence(),
                    "has a sequence number outside the range in its manifest");
            retractionCount += RowKind.retracts(batch.kind(row).code()) ? 1 : 0;
        }
    }

    private void checkBucket(Batch batch) {
        boolean isFixed = entry.totalBuckets() > 0;
        if (!isFixed && knownHashes.length == 0) {
            return;
        }
        Batch keys = batch.select(columns.indexesOf(isFixed ? BucketOptions.bucketKey(schema) : schema.trimmedKey()));
        int[] hashes = new int[batch.rowCount()];
        BucketFunction function = isFixed ? new BucketFunction(schema) : null;
        if (function != null) {
            function.hash(keys.columns(), hashes.length);
        } else {
            new BinaryRowEncoder(keys.type()).hashAll(keys.columns(), hashes.length, hashes);
        }
        for (int row = 0; row < hashes.length; row++) {
            boolean belongs = function != null
                    ? function.bucketOf(row, entry.totalBuckets()) == entry.bucket()
                    : Arrays.binarySearch(knownHashes, hashes[row]) >= 0;
            requireAt(
                    row,
                    belongs,
                    isFixed ? "belongs in another bucket" : "has a key that its bucket's hash index lacks");
        }
    }

    /** Bounds that are too tight would make filters skip rows. Writers differ on NaN and zeros, so floats are left out. */
    private void checkStatistics(Batch batch) {
        for (int i = 0; i < bounds.size(); i++) {
            Field column = schema.columns().field(i);
            TypeKind kind = column.type().kind();
            Zones.Column stats = bounds.get(i);
            Vector values = batch.column(columns.size() - bounds.size() + i);
            boolean hasMin = !kind.isFloatingPoint() && !stats.min().isNull(0);
            boolean hasMax = !kind.isFloatingPoint() && !stats.max().isNull(0);
            String problem = "has a value of " + column.name() + " that the statistics in its manifest rule out";
            for (int row = 0; row < batch.rowCount(); row++) {
                requireAt(
                        row,
                        values.isNull(row)
                                ? stats.mayHoldNulls()[0]
                                : stats.mayHoldValues()[0]
                                        && (!hasMin || ValueOrder.compare(kind, values, row, stats.min(), 0) >= 0)
                                        && (!hasMax || ValueOrder.compare(kind, values, row, stats.max(), 0) <= 0),
                        problem);
            }
        }
    }

    private void requireAt(int row, boolean holds, String problem) {
        if (!holds) {
            require(false, () -> "row " + (rowCount + row + 1) + " " + problem);
        }
    }

    private void require(boolean holds, Supplier<String> problem) {
        Findings.require(holds, place, problem);
    }
}
