package io.tarn.internal.write;

import io.tarn.data.Batch;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.binaryrow.BinaryRowEncoder;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.store.BucketFunction;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides each row's partition and bucket, for the rows of one commit message. */
final class Router {
    private final TableStore store;
    private final BucketMode mode;
    private final DynamicBuckets dynamicBuckets;
    private final PartitionTable partitionTable;
    private final int[] hashedColumns;
    private final BinaryRowEncoder hasher;
    private final List<Partition> partitions = new ArrayList<>();
    private final List<Route> routes = new ArrayList<>();
    private final BucketStates states;
    private int[] hashes = {};

    /**
     * A bucket that rows go to.
     *
     * @param firstSequence above the sequence numbers of the bucket's committed files
     */
    record Route(BucketId bucket, int totalBuckets, long firstSequence) {}

    Router(TableStore store, Supplier<LiveFiles> table, DynamicBuckets dynamicBuckets) {
        TableSchema schema = store.schema();
        this.store = store;
        this.dynamicBuckets = dynamicBuckets;
        mode = BucketMode.of(schema);
        states = new BucketStates(mode == BucketMode.UNAWARE ? new LiveFiles(store, null) : table.get());
        partitionTable = new PartitionTable(schema);
        hashedColumns = schema.columns()
                .indexesOf(mode == BucketMode.FIXED ? BucketOptions.bucketKey(schema) : schema.trimmedKey());
        hasher = new BinaryRowEncoder(schema.columns().select(hashedColumns));
    }

    /** By number. */
    List<Route> routes() {
        return routes;
    }

    /** Sets {@code numbers} to each row's route. */
    void route(Batch batch, int[] numbers) {
        int rowCount = batch.rowCount();
        partitionTable.number(batch, numbers);
        openNewPartitions();
        if (hashes.length < rowCount) {
            hashes = new int[rowCount];
        }
        if (mode != BucketMode.UNAWARE) {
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

    private final class Partition {
        private final BinaryRow value;
        private final int totalBuckets;
        private final @Nullable HashIndex index;
        /** By bucket: its route's number plus one. */
        private int[] routeNumbers = new int[1];

        Partition(BinaryRow value) {
            this.value = value;
            totalBuckets = mode == BucketMode.FIXED
                    ? states.bucketCount(value, BucketOptions.BUCKET.get(store.options()))
                    : -1;
            index = mode == BucketMode.DYNAMIC ? dynamicBuckets.indexOf(value, states) : null;
        }

        void route(int from, int to, int[] numbers) {
            for (int row = from; row < to; row++) {
                int bucket = index != null
                        ? index.bucketOf(hashes[row])
                        : totalBuckets > 1 ? BucketFunction.bucketOf(hashes[row], totalBuckets) : 0;
                int known = bucket < routeNumbers.length ? routeNumbers[bucket] : 0;
                numbers[row] = known > 0 ? known - 1 : addRoute(bucket);
            }
        }

        private int addRoute(int bucket) {
            if (bucket >= routeNumbers.length) {
                routeNumbers = Arrays.copyOf(routeNumbers, Math.max(bucket + 1, 2 * routeNumbers.length));
            }
            BucketId id = new BucketId(value, bucket);
            routes.add(new Route(id, totalBuckets, states.nextSequence(id)));
            routeNumbers[bucket] = routes.size();
            return routes.size() - 1;
        }
    }
}
