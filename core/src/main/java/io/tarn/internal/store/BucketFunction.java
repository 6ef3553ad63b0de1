package io.tarn.internal.store;

import io.tarn.schema.TableSchema;

/** The format's default way from the hash of a bucket key to a fixed bucket. */
public final class BucketFunction {
    private BucketFunction() {}

    public static boolean isUsedBy(TableSchema schema) {
        return schema.options().getOrDefault("bucket-function.type", "default").equalsIgnoreCase("default");
    }

    public static int bucketOf(int hash, int bucketCount) {
        return Math.abs(hash % bucketCount);
    }
}
