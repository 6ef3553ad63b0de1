package io.tarn.internal.write;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the buckets of a cross-partition table from 1, as the places where keys are, and finds room for new keys. */
final class KeyPlaces {
    /** In place of a place. */
    static final int NOWHERE = 0;

    private final TableSchema schema;
    private final Map<BinaryRow, Partition> partitions = new HashMap<>();
    private final BatchBuilder partitionValues;
    private final List<Place> places = new ArrayList<>();
    private int newKeys;

    record Place(Partition partition, int bucket) {}

    KeyPlaces(TableSchema schema) {
        this.schema = schema;
        partitionValues = new BatchBuilder(schema.partitionType());
    }

    Place get(int place) {
        return places.get(place - 1);
    }

    Partition partition(BinaryRow value) {
        return partitions.computeIfAbsent(value, Partition::new);
    }

    /** A row for each partition so far. */
    Batch partitionValues() {
        return partitionValues.build();
    }

    final class Partition {
        private final BinaryRow value;
        private final int row = partitionValues.rowCount();
        private final BucketFill fill = new BucketFill(schema.options());
        private int[] placeOfBucket = new int[1];

        private Partition(BinaryRow value) {
            this.value = value;
            partitionValues.append(BinaryRow.toBatch(schema.partitionType(), List.of(value)), 0, 1);
        }

        BinaryRow value() {
            return value;
        }

        /** Where this partition is in {@link #partitionValues()}. */
        int row() {
            return row;
        }

        int placeNewKey() {
            return add(fill.offer(newKeys++), 1);
        }

        /** Counts keys into a bucket, and returns its place. */
        int add(int bucket, long keys) {
            fill.add(bucket, keys);
            if (bucket >= placeOfBucket.length) {
                placeOfBucket = Arrays.copyOf(placeOfBucket, 2 * bucket);
            }
            if (placeOfBucket[bucket] == NOWHERE) {
                places.add(new Place(this, bucket));
                placeOfBucket[bucket] = places.size();
            }
            return placeOfBucket[bucket];
        }
    }
}
