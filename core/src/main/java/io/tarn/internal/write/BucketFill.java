package io.tarn.internal.write;

import java.util.Arrays;
import java.util.Map;

/** How full a partition's dynamic buckets are, and so which of them takes the next new key. */
final class BucketFill {
    private static final int MAX_BUCKETS = Short.MAX_VALUE;

    private final long targetKeys;
    private final int maxBuckets;
    private long[] keyCounts = new long[1];
    private int firstWithRoom;

    BucketFill(Map<String, String> options) {
        targetKeys = WriteOptions.BUCKET_ROWS.get(options);
        int limit = WriteOptions.MAX_BUCKETS.get(options);
        maxBuckets = limit > 0 ? Math.min(limit, MAX_BUCKETS) : MAX_BUCKETS;
    }

    /** The first bucket with room. Once all are full, {@code spread} picks one. */
    int offer(int spread) {
        while (firstWithRoom < keyCounts.length && keyCounts[firstWithRoom] >= targetKeys) {
            firstWithRoom++;
        }
        return firstWithRoom < maxBuckets ? firstWithRoom : Math.floorMod(spread, maxBuckets);
    }

    void add(int bucket, long keys) {
        if (bucket >= keyCounts.length) {
            keyCounts = Arrays.copyOf(keyCounts, 2 * bucket);
        }
        keyCounts[bucket] += keys;
    }

    long keysIn(int bucket) {
        return keyCounts[bucket];
    }
}
