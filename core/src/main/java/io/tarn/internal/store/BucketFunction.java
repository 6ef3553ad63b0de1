package io.tarn.internal.store;

import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.internal.binaryrow.BinaryRowEncoder;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.List;

/** The way from a bucket key to a fixed bucket, a batch of keys at a time. Not thread-safe; reuses its memory. */
public final class BucketFunction {
    private final BucketOptions.Hashing hashing;
    private final RowType keyType;
    private final BinaryRowEncoder encoder;
    private int[] hashes = {};
    private long[] numbers = {};

    public BucketFunction(TableSchema schema) {
        BucketOptions.checkFunction(schema);
        hashing = BucketOptions.FUNCTION.get(schema.options());
        keyType = schema.columns().select(BucketOptions.bucketKey(schema));
        encoder = new BinaryRowEncoder(keyType);
    }

    /** Takes the columns of the bucket key, in its order. */
    public void hash(List<Vector> keys, int rowCount) {
        if (hashes.length < rowCount) {
            hashes = new int[rowCount];
            numbers = new long[hashing == BucketOptions.Hashing.MOD ? rowCount : 0];
        }
        switch (hashing) {
            case DEFAULT -> encoder.hashAll(keys, rowCount, hashes);
            case MOD -> {
                Vector key = keys.get(0);
                for (int row = 0; row < rowCount; row++) {
                    numbers[row] = key.isNull(row)
                            ? 0
                            : key instanceof IntVector ints ? ints.get(row) : ((LongVector) key).get(row);
                }
            }
            case HIVE -> {
                Arrays.fill(hashes, 0, rowCount, 0);
                for (int i = 0; i < keys.size(); i++) {
                    HiveHash.mix(keyType.typeAt(i), keys.get(i), rowCount, hashes);
                }
            }
        }
    }

    /** The bucket of one row of the bucket key's columns. */
    public int bucketOf(List<Vector> keys, int row, int bucketCount) {
        if (hashing == BucketOptions.Hashing.DEFAULT) {
            return Math.abs(encoder.encode(keys, row).hash() % bucketCount);
        }
        hash(keys.stream().map(key -> key.take(new int[] {row}, 0, 1, null)).toList(), 1);
        return bucketOf(0, bucketCount);
    }

    /** The bucket of one of the rows that were last hashed. */
    public int bucketOf(int row, int bucketCount) {
        if (hashing == BucketOptions.Hashing.DEFAULT) {
            return Math.abs(hashes[row] % bucketCount);
        }
        return hashing == BucketOptions.Hashing.MOD
                ? Math.floorMod(numbers[row], bucketCount)
                : (hashes[row] & Integer.MAX_VALUE) % bucketCount;
    }
}
