package io.tarn.internal.schema;

import io.tarn.schema.TableSchema;

/** How a table's rows are assigned to buckets. */
public enum BucketMode {
    /** By the hash of the bucket key. */
    FIXED,
    /** An append table with all its files in bucket 0. */
    UNAWARE,
    /** By an index of key hashes, which grows new buckets as needed. */
    DYNAMIC,
    /** Dynamic, with a primary key that may move between partitions. */
    CROSS_PARTITION,
    /** Fixed, with a count that is chosen for each partition. Rows may wait outside the buckets until they are placed. */
    POSTPONE;

    /** Whether each partition has a number of buckets, among which the bucket function chooses. */
    public boolean hasBucketCounts() {
        return this == FIXED || this == POSTPONE;
    }

    public static BucketMode of(TableSchema schema) {
        int buckets = BucketOptions.BUCKET.get(schema.options());
        if (buckets > 0) {
            return FIXED;
        }
        if (buckets == BucketOptions.POSTPONED) {
            return POSTPONE;
        }
        if (!schema.hasPrimaryKey()) {
            return UNAWARE;
        }
        return schema.primaryKey().containsAll(schema.partitionKeys()) ? DYNAMIC : CROSS_PARTITION;
    }
}
