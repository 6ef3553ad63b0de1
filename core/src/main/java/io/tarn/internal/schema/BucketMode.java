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
    /** Rows wait outside the buckets until a later job places them. */
    POSTPONE;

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
