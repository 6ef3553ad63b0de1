package io.tarn.internal.write;

import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.data.RowKind;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.binaryrow.BinaryRowEncoder;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.engine.EngineOptions;
import io.tarn.internal.engine.MergeEngine;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Places staged rows in a table whose key lacks a partition column, so that each key is live in one place. A row that
 * names another partition than its key's moves the key, if rows are replaced whole; otherwise it goes to the key.
 */
public final class CrossPartitionUpsert {
    private final TableStore store;
    private final KeyIndex index;
    private final KeyPlaces places;
    private final StoredRowWriter writer;
    private final int[] keyColumns;
    private final BinaryRowEncoder encoder;
    private final PartitionTable partitionTable;
    private final boolean replacesRows;
    private final boolean keepsFirstRow;

    /** Whether the delete of an absent key can be left out. An input changelog shows it. */
    private final boolean dropsIdleDeletes;

    /** By {@link RowKind#code()}. */
    private final boolean[] removesRow = new boolean[RowKind.values().length];

    /** By their numbers in {@link #partitionTable}. */
    private final List<KeyPlaces.Partition> namedPartitions = new ArrayList<>();

    private final int[] partitionOfRow = new int[Batch.DEFAULT_ROWS];
    private final long[] entryOfRow = new long[Batch.DEFAULT_ROWS];

    // The output of one batch, in which a row that moves its key appears twice.
    private final int[] sourceRows = new int[2 * Batch.DEFAULT_ROWS];
    private final int[] kinds = new int[sourceRows.length];
    private final int[] partitionRows = new int[sourceRows.length];
    private final int[] buckets = new int[sourceRows.length];
    private int outputCount;
    private @Nullable Batch reuse;

    private CrossPartitionUpsert(TableStore store, KeyIndex index, KeyPlaces places, StoredRowWriter writer) {
        TableSchema schema = store.schema();
        this.store = store;
        this.index = index;
        this.places = places;
        this.writer = writer;
        keyColumns = schema.columns().indexesOf(schema.primaryKey());
        encoder = new BinaryRowEncoder(schema.columns().select(keyColumns));
        partitionTable = new PartitionTable(schema);
        replacesRows = EngineOptions.replacesRows(schema);
        dropsIdleDeletes = replacesRows && ChangeOptions.producer(schema) != ChangeOptions.Producer.INPUT;
        keepsFirstRow = MergeEngine.of(schema).firstWriteWins();
        for (RowKind kind : RowKind.values()) {
            removesRow[kind.code()] = EngineOptions.removesRow(schema, kind);
        }
    }

    /** Writes the files that add staged rows to a table from which some files are being removed. */
    public static WrittenFiles place(
            TableStore store, List<ManifestEntry> staged, LiveFiles live, List<ManifestEntry> removed) {
        Set<BucketId> emptied = LiveFiles.byBucket(removed).keySet();
        List<ManifestEntry> staying = live.all().stream()
                .filter(entry -> !emptied.contains(entry.bucketId()))
                .toList();
        KeyPlaces places = new KeyPlaces(store.schema());
        try (StoredRowWriter writer = new StoredRowWriter(store, live, partition -> -1)) {
            try (KeyIndex index =
                    new KeyIndex(ManifestEntry.rowCount(staged), store.memory().hashIndexBytes())) {
                new KeySearch(store, index, places).run(staged, staying, DeletionVectors.of(store, live));
                PendingRows.readStaged(
                        store,
                        staged,
                        store.schema().columns(),
                        new CrossPartitionUpsert(store, index, places, writer)::write);
            }
            return writer.prepareCommit();
        }
    }

    private void write(Batch batch) {
        partitionTable.number(batch, partitionOfRow);
        List<BinaryRow> named = partitionTable.partitions();
        named.subList(namedPartitions.size(), named.size())
                .forEach(value -> namedPartitions.add(places.partition(value)));
        List<Vector> keys = batch.select(keyColumns).columns();
        for (int row = 0; row < batch.rowCount(); row++) {
            entryOfRow[row] = index.findOrAdd(encoder.encode(keys, row));
        }
        outputCount = 0;
        IntVector givenKinds = batch.kindsOrInserts();
        for (int row = 0; row < batch.rowCount(); row++) {
            placeRow(row, givenKinds.get(row), namedPartitions.get(partitionOfRow[row]));
        }
        if (outputCount > 0) {
            writer.write(output(batch), buckets);
        }
    }

    /** The index holds a live key's place, and the negated place of a key that an earlier row removed. */
    private void placeRow(int row, int kind, KeyPlaces.Partition named) {
        int known = index.numberOf(entryOfRow[row]);
        boolean isLive = known > 0;
        if (isLive ? keepsFirstRow : dropsIdleDeletes && RowKind.retracts(kind)) {
            return;
        }
        int place = Math.abs(known);
        boolean isElsewhere =
                place == KeyPlaces.NOWHERE || !places.get(place).partition().equals(named);
        if (isElsewhere && (!isLive || (replacesRows && !RowKind.retracts(kind)))) {
            if (isLive) {
                checkMovable();
                emit(row, RowKind.DELETE.code(), place);
            }
            place = named.placeNewKey();
        }
        emit(row, kind, place);
        index.setNumber(entryOfRow[row], removesRow[kind] ? -place : place);
    }

    private void checkMovable() {
        if (!removesRow[RowKind.DELETE.code()]) {
            throw TarnException.invalidData(
                    "Nothing was committed to " + store.name()
                            + ": a row moves its key to another partition, and 'ignore-delete' would keep the old row too. Set that to false.");
        }
    }

    private void emit(int row, int kind, int number) {
        KeyPlaces.Place place = places.get(number);
        sourceRows[outputCount] = row;
        kinds[outputCount] = kind;
        partitionRows[outputCount] = place.partition().row();
        buckets[outputCount++] = place.bucket();
    }

    /** The emitted rows, each with the partition values of its place. */
    private Batch output(Batch batch) {
        reuse = batch.take(sourceRows, 0, outputCount, reuse);
        List<Vector> columns = new ArrayList<>(reuse.columns());
        Batch partitions = places.partitionValues().take(partitionRows, 0, outputCount, null);
        for (String name : store.schema().partitionKeys()) {
            columns.set(batch.type().indexOf(name), partitions.column(name));
        }
        boolean allInserts = Arrays.stream(kinds, 0, outputCount).allMatch(kind -> kind == RowKind.INSERT.code());
        return new Batch(
                batch.type(), outputCount, columns, allInserts ? null : new IntVector(outputCount, kinds, null));
    }
}
