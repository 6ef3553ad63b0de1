package io.tarn.internal.write;

import io.tarn.data.Batch;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.binaryrow.BinaryRowEncoder;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.store.BucketFunction;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.store.WriterSlot;
import io.tarn.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Decides each row's partition and bucket, for the rows of one commit message. */
final class Router {
    /** A partition's routes are listed by bucket. */
    private static final int MAX_BUCKETS = 1_000_000;

    private final TableStore store;
    private final BucketMode mode;
    private final DynamicBuckets dynamicBuckets;
    private final ToIntFunction<BinaryRow> firstCounts;
    private final PartitionTable partitionTable;
    private final int[] hashedColumns;
    private final BinaryRowEncoder hasher;
    private final @Nullable BucketFunction function;
    private final List<Partition> partitions = new ArrayList<>();
    private final List<Route> routes = new ArrayList<>();
    private final BucketStates states;
    private int[] hashes = {};
    private int @Nullable [] assignedBuckets;

    /**
     * A bucket that rows go to.
     *
     * @param firstSequence above the sequence numbers of the bucket's committed files
     */
    record Route(BucketId bucket, int totalBuckets, long firstSequence) {}

    /** For a writer that cannot know how much will come. Its commit corrects the bucket count of a new partition. */
    Router(TableStore store, Supplier<LiveFiles> table, DynamicBuckets dynamicBuckets) {
        this(
                store,
                table,
                dynamicBuckets,
                partition -> BucketOptions.leavesRowsPending(store.schema())
                        ? BucketOptions.POSTPONED
                        : BucketOptions.firstCount(store.schema(), 0, 0));
    }

    /** {@code firstCounts} gives the bucket count of a partition without files. */
    Router(
            TableStore store,
            Supplier<LiveFiles> table,
            DynamicBuckets dynamicBuckets,
            ToIntFunction<BinaryRow> firstCounts) {
        TableSchema schema = store.schema();
        this.store = store;
        this.dynamicBuckets = dynamicBuckets;
        this.firstCounts = firstCounts;
        mode = BucketMode.of(schema);
        states = new BucketStates(mode == BucketMode.UNAWARE ? new LiveFiles(store, null) : table.get());
        partitionTable = new PartitionTable(schema);
        hashedColumns = schema.columns()
                .indexesOf(mode.hasBucketCounts() ? BucketOptions.bucketKey(schema) : schema.trimmedKey());
        hasher = new BinaryRowEncoder(schema.columns().select(hashedColumns));
        function = mode.hasBucketCounts() ? new BucketFunction(schema) : null;
    }

    WriterSlot slot() {
        return dynamicBuckets.slot();
    }

    /** By number. */
    List<Route> routes() {
        return routes;
    }

    /** Dictates the bucket of each row of the next batch, as a cross-partition table needs. */
    void assign(int[] buckets) {
        assignedBuckets = buckets;
    }

    /** Sets {@code numbers} to each row's route. */
    void route(Batch batch, int[] numbers) {
        int rowCount = batch.rowCount();
        partitionTable.number(batch, numbers);
        openNewPartitions();
        if (function != null) {
            function.hash(batch.select(hashedColumns).columns(), rowCount);
        } else if (mode == BucketMode.DYNAMIC) {
            hashes = hashes.length < rowCount ? new int[rowCount] : hashes;
            hasher.hashAll(batch.select(hashedColumns).columns(), rowCount, hashes);
        }
        for (int from = 0; from < rowCount; ) {
            int to = from + 1;
            while (to < rowCount && numbers[to] == numbers[from]) {
                to++;
            }
            partitions.get(numbers[from]).route(from, to, numbers);
            from = to;
        }
    }

    private void openNewPartitions() {
        List<BinaryRow> all = partitionTable.partitions();
        List<BinaryRow> added = all.subList(partitions.size(), all.size());
        if (!added.isEmpty()) {
            states.load(added);
        }
        for (BinaryRow partition : added) {
            partitions.add(new Partition(partition));
        }
    }

    private int bucketCount(BinaryRow partition) {
        int first = firstCounts.applyAsInt(partition);
        if (first == BucketOptions.POSTPONED) {
            return first;
        }
        int count = states.bucketCount(partition, first);
        if (count < 0 && store.schema().hasPrimaryKey()) {
            throw TarnException.unsupported(
                    "Cannot write to " + store.name() + " " + store.paths().describe(partition)
                            + ": its rows are in dynamic buckets, and 'bucket' was changed since. Rescale the table first.");
        }
        int chosen = count > 0 ? count : first;
        if (chosen > MAX_BUCKETS) {
            throw TarnException.invalidArgument("Cannot write " + chosen + " buckets in a partition of " + store.name()
                    + ": the limit is " + MAX_BUCKETS + ". Choose fewer.");
        }
        return chosen;
    }

    private final class Partition {
        private final BinaryRow value;
        private final int totalBuckets;
        private final @Nullable HashIndex index;

        /** By bucket: its route's number plus one. */
        private int[] routeNumbers = new int[1];

        Partition(BinaryRow value) {
            this.value = value;
            totalBuckets = mode.hasBucketCounts() ? bucketCount(value) : -1;
            index = mode == BucketMode.DYNAMIC ? dynamicBuckets.indexOf(value, states) : null;
        }

        void route(int from, int to, int[] numbers) {
            if (index != null) {
                index.prefetch(hashes, from, to);
            }
            for (int row = from; row < to; row++) {
                int bucket = bucketOf(row);
                int known = bucket < routeNumbers.length ? routeNumbers[bucket] : 0;
                numbers[row] = known > 0 ? known - 1 : addRoute(bucket);
            }
        }

        private int bucketOf(int row) {
            if (function != null) {
                return totalBuckets > 1 ? function.bucketOf(row, totalBuckets) : 0;
            }
            return index != null ? index.bucketOf(hashes[row]) : assignedBuckets != null ? assignedBuckets[row] : 0;
        }

        private int addRoute(int bucket) {
            if (bucket >= routeNumbers.length) {
                routeNumbers = Arrays.copyOf(routeNumbers, Math.max(bucket + 1, 2 * routeNumbers.length));
            }
            BucketId id = new BucketId(value, totalBuckets == BucketOptions.POSTPONED ? totalBuckets : bucket);
            routes.add(new Route(id, totalBuckets, states.nextSequence(id)));
            routeNumbers[bucket] = routes.size();
            return routes.size() - 1;
        }
    }
}
