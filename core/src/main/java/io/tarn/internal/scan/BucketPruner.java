package io.tarn.internal.scan;

import io.tarn.data.Vector;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.store.BucketFunction;
import io.tarn.schema.TableSchema;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Skips the fixed buckets that none of the keys listed by a filter hash to. */
final class BucketPruner {
    private static final int MAX_KEYS = 10_000;

    private BucketPruner() {}

    static List<ManifestEntry> prune(TableSchema schema, Filter filter, List<ManifestEntry> files) {
        if (filter.matchesAll() || !BucketMode.of(schema).hasBucketCounts()) {
            return files;
        }
        RowType keyType = schema.columns().select(BucketOptions.bucketKey(schema));
        List<Vector> lists = new ArrayList<>();
        long keyCount = 1;
        for (Field column : keyType.fields()) {
            Optional<Vector> values = filter.listedValues(column.name());
            keyCount *= values.map(Vector::size).orElse(MAX_KEYS + 1);
            if (values.isEmpty() || keyCount > MAX_KEYS) {
                return files;
            }
            lists.add(values.get());
        }
        int keys = (int) keyCount;
        BucketFunction function = new BucketFunction(schema);
        function.hash(combinations(lists, keys), keys);
        // The bucket count belongs to each file's partition, which may predate a change of the option.
        Map<Integer, BitSet> bucketsByCount = new HashMap<>();
        return files.stream()
                .filter(entry -> entry.totalBuckets() <= 0
                        || bucketsByCount
                                .computeIfAbsent(entry.totalBuckets(), count -> bucketsOf(function, keys, count))
                                .get(entry.bucket()))
                .toList();
    }

    private static List<Vector> combinations(List<Vector> lists, int count) {
        List<Vector> columns = new ArrayList<>();
        int repeats = 1;
        for (Vector list : lists) {
            int[] positions = new int[count];
            for (int i = 0; i < count; i++) {
                positions[i] = i / repeats % list.size();
            }
            columns.add(list.take(positions, 0, count, null));
            repeats *= list.size();
        }
        return columns;
    }

    private static BitSet bucketsOf(BucketFunction function, int keyCount, int bucketCount) {
        BitSet buckets = new BitSet();
        for (int key = 0; key < keyCount; key++) {
            buckets.set(function.bucketOf(key, bucketCount));
        }
        return buckets;
    }
}
