package io.tarn.cluster;

import io.tarn.data.Batch;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.binaryrow.BinaryRowEncoder;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.store.BucketFunction;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.store.WriterSlot;
import io.tarn.internal.table.StoredTable;
import io.tarn.internal.write.BucketStates;
import io.tarn.internal.write.Defaults;
import io.tarn.internal.write.KeyOwners;
import io.tarn.internal.write.PartitionTable;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Table;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses, for each row, one of a job's writers, so that a key always goes to the same writer and a bucket, as a rule,
 * gets its files from one. It does not follow what other jobs do to the buckets meanwhile: a key that changed writers could
 * overtake its own earlier rows. For one thread at a time.
 */
public final class Shuffle implements AutoCloseable {
    private final TableStore store;
    private final int writerCount;
    private final BucketMode mode;
    private final List<String> columns;
    private final Defaults defaults;
    private final int[] keyColumns;
    private final BinaryRowEncoder hasher;
    private final @Nullable BucketFunction function;
    private final @Nullable BucketStates postponed;
    private final KeyOwners owners;
    private final PartitionTable partitions;
    /** By partition number: from a row of the current batch to its writer. */
    private final List<IntUnaryOperator> choosers = new ArrayList<>();

    private int[] hashes = {};
    private @Nullable RowType alignedType;

    /** For a table that has {@link #columns}. */
    public Shuffle(Table table, int writerCount) {
        this(table, writerCount, LiveFiles::latest);
    }

    /** A shuffle that goes by one snapshot, or none, so that a task that is run again routes its rows as before. */
    public static Shuffle at(Table table, int writerCount, @Nullable Snapshot snapshot) {
        return new Shuffle(table, writerCount, store -> new LiveFiles(store, snapshot));
    }

    private Shuffle(Table table, int writerCount, Function<TableStore, LiveFiles> files) {
        store = StoredTable.writable(table);
        this.writerCount = writerCount;
        TableSchema schema = store.schema();
        mode = BucketMode.of(schema);
        columns = columns(table);
        RowType type = schema.columns().select(columns);
        List<String> key = keyOf(schema);
        defaults = new Defaults(type);
        keyColumns = type.indexesOf(key);
        hasher = new BinaryRowEncoder(type.select(key));
        function =
                mode.hasBucketCounts() && !BucketOptions.leavesRowsPending(schema) ? new BucketFunction(schema) : null;
        postponed = function != null && mode == BucketMode.POSTPONE ? new BucketStates(files.apply(store)) : null;
        owners = new KeyOwners(store, writerCount, () -> files.apply(store));
        partitions = new PartitionTable(type, partitionKeysOf(schema));
    }

    /** The columns that choose a row's writer. With none, any writer may take any row, and no shuffle is needed. */
    public static List<String> columns(Table table) {
        TableSchema schema = table.schema();
        if (!(table instanceof StoredTable) || BucketMode.of(schema) == BucketMode.UNAWARE) {
            return List.of();
        }
        return Stream.concat(partitionKeysOf(schema).stream(), keyOf(schema).stream())
                .distinct()
                .toList();
    }

    /**
     * The table as one of a job's writers sees it. Its writers may work beside the others', go on while their messages are
     * being committed, and share the memory of their process. Rows that reach the wrong writer cost time, and lose nothing.
     *
     * @param index from 0
     */
    public static Table forWriter(Table table, int index, int writerCount) {
        Objects.checkIndex(index, writerCount);
        if (!(table instanceof StoredTable stored)) {
            return table;
        }
        TableStore store = stored.store();
        return StoredTable.of(store.with(store.environment().with(new WriterSlot(index, writerCount, true))));
    }

    /** A key that can move between partitions has one writer wherever it goes. */
    private static List<String> partitionKeysOf(TableSchema schema) {
        return BucketMode.of(schema) == BucketMode.CROSS_PARTITION ? List.of() : schema.partitionKeys();
    }

    private static List<String> keyOf(TableSchema schema) {
        return switch (BucketMode.of(schema)) {
            case FIXED, POSTPONE -> BucketOptions.bucketKey(schema);
            case CROSS_PARTITION -> schema.primaryKey();
            case DYNAMIC, UNAWARE -> schema.trimmedKey();
        };
    }

    /** Sets {@code writers} to each row's writer. The batch has the {@link #columns}, in any order and among any others. */
    public void route(Batch given, int[] writers) {
        int rowCount = given.rowCount();
        if (writerCount == 1 || rowCount == 0) {
            Arrays.fill(writers, 0, rowCount, 0);
            return;
        }
        // Spark routes a row at a time, so nothing here may cost much for each batch.
        if (!given.type().equals(alignedType) && given.type().names().equals(columns)) {
            alignedType = given.type();
        }
        Batch batch = defaults.fill(
                given.type().equals(alignedType)
                        ? given
                        : given.select(given.type().indexesOf(columns)));
        partitions.number(batch, writers);
        for (int number = choosers.size(); number < partitions.partitions().size(); number++) {
            choosers.add(chooserIn(partitions.partitions().get(number)));
        }
        if (function != null) {
            function.hash(batch.columns(keyColumns), rowCount);
        } else {
            hashes = hashes.length < rowCount ? new int[rowCount] : hashes;
            hasher.hashAll(batch.columns(keyColumns), rowCount, hashes);
        }
        for (int row = 0; row < rowCount; row++) {
            writers[row] = choosers.get(writers[row]).applyAsInt(row);
        }
    }

    private IntUnaryOperator chooserIn(BinaryRow partition) {
        int first = WriterSlot.writerAt(partition, 0, writerCount);
        BucketFunction buckets = function;
        if (buckets != null) {
            int count = bucketCount(partition);
            return row -> (first + buckets.bucketOf(row, count)) % writerCount;
        }
        if (mode == BucketMode.DYNAMIC) {
            IntUnaryOperator owner = owners.in(partition);
            return row -> (first + owner.applyAsInt(hashes[row])) % writerCount;
        }
        return row -> Math.floorMod(hashes[row], writerCount);
    }

    /** Until a postponed partition has a count, its first rows are spread over all writers. */
    private int bucketCount(BinaryRow partition) {
        if (postponed == null) {
            return BucketOptions.BUCKET.get(store.options());
        }
        postponed.load(List.of(partition));
        return postponed.bucketCount(partition, writerCount);
    }

    @Override
    public void close() {
        owners.close();
    }
}
