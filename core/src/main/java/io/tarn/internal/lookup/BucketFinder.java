package io.tarn.internal.lookup;

import io.tarn.data.Batch;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.binaryrow.BinaryRowEncoder;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.store.BucketFunction;
import io.tarn.internal.store.LiveFiles;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Narrows down the buckets that can hold a key: by its partition, if the key has one, and by its hash. */
final class BucketFinder {
    private final Function<List<ManifestEntry>, SearchedBucket> open;
    /** Empty if the key does not name its partition, which leaves every bucket in one group. */
    private final int[] partitionColumns;

    private final BinaryRowEncoder partitionEncoder;
    private final int[] hashedColumns;
    private final BucketFunction function;
    private final Map<BinaryRow, List<Partition>> partitions = new HashMap<>();

    /** Its bucket count is positive if the hash gives the bucket. */
    private record Partition(
            int bucketCount, Map<Integer, List<ManifestEntry>> files, Map<Integer, SearchedBucket> opened) {}

    BucketFinder(TableSchema schema, List<ManifestEntry> entries, Function<List<ManifestEntry>, SearchedBucket> open) {
        this.open = open;
        RowType keyType = schema.columns().select(schema.primaryKey());
        boolean namesPartition = schema.primaryKey().containsAll(schema.partitionKeys());
        partitionColumns = keyType.indexesOf(namesPartition ? schema.partitionKeys() : List.of());
        partitionEncoder = new BinaryRowEncoder(keyType.select(partitionColumns));
        hashedColumns = keyType.indexesOf(BucketOptions.bucketKey(schema));
        function = new BucketFunction(schema);
        Map<BinaryRow, Partition> byValue = new LinkedHashMap<>();
        LiveFiles.byBucket(entries).forEach((bucket, files) -> {
            // Postponed rows are not visible yet.
            if (bucket.bucket() >= 0) {
                int count = files.get(0).totalBuckets();
                byValue.computeIfAbsent(
                                bucket.partition(), value -> new Partition(count, new TreeMap<>(), new HashMap<>()))
                        .files()
                        .put(bucket.bucket(), files);
            }
        });
        byValue.forEach((value, partition) -> partitions
                .computeIfAbsent(namesPartition ? value : BinaryRow.EMPTY, group -> new ArrayList<>())
                .add(partition));
    }

    List<SearchedBucket> mayHold(Batch keys, int row) {
        List<SearchedBucket> buckets = new ArrayList<>();
        BinaryRow group =
                partitionEncoder.encode(keys.columns(partitionColumns), row).toRow();
        for (Partition partition : partitions.getOrDefault(group, List.of())) {
            Collection<Integer> numbers = partition.bucketCount() > 0
                    ? List.of(function.bucketOf(keys.columns(hashedColumns), row, partition.bucketCount()))
                    : partition.files().keySet();
            for (Integer number : numbers) {
                List<ManifestEntry> files = partition.files().get(number);
                if (files != null) {
                    buckets.add(partition.opened().computeIfAbsent(number, unused -> open.apply(files)));
                }
            }
        }
        return buckets;
    }
}
