package io.tarn.internal.manifest;

import io.tarn.internal.binaryrow.BinaryRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A live index file of a bucket.
 *
 * @param rowCount the number of hashes, or of deletion vectors
 */
public record IndexEntry(
        BinaryRow partition,
        int bucket,
        String type,
        String fileName,
        long sizeBytes,
        long rowCount,
        @Nullable List<VectorRange> vectorRanges,
        @Nullable String externalPath) {
    public static final String HASH = "HASH";
    public static final String DELETION_VECTORS = "DELETION_VECTORS";

    /** Where one data file's deletion vector lies in the index file. */
    public record VectorRange(
            String dataFileName,
            int offset,
            int length,
            @Nullable Long cardinality) {}

    public BucketId bucketId() {
        return new BucketId(partition, bucket);
    }
}
