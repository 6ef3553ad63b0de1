package io.tarn.internal.schema;

import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.List;
import java.util.Map;

/** The options that assign rows to buckets. */
public final class BucketOptions {
    /** The bucket, and the bucket count, of rows that wait to be placed. */
    public static final int POSTPONED = -2;

    public static final Option<Integer> BUCKET = new Option<>(
            "bucket",
            "-1",
            "The buckets of each partition. With -1, they grow with the data.",
            "a number of buckets from 1, -1 for automatic, or -2 for a count for each partition",
            BucketOptions::count);
    public static final Option<String> BUCKET_KEY = Option.text(
            "bucket-key",
            null,
            "The columns that choose a fixed bucket; by default, the primary key less partition keys.");

    public static final Option<Hashing> FUNCTION =
            Option.choice("bucket-function.type", Hashing.DEFAULT, "How a bucket key chooses among fixed buckets.");
    private static final Option<Boolean> PLACES_AT_ONCE = Option.flag(
            "postpone.batch-write-fixed-bucket",
            true,
            "With bucket -2, whether written rows go to buckets at once; if not, they stay unseen until compacted.");
    private static final Option<Integer> FIRST_COUNT = Option.integer(
            "postpone.default-bucket-num",
            null,
            1,
            "With bucket -2, the buckets of a new partition; by default, its first rows decide.");
    private static final Option<Long> TARGET_ROWS = Option.count(
            "postpone.target-row-num-per-bucket",
            null,
            1,
            "With bucket -2, the rows for each bucket of a new partition, in place of a size.");
    private static final Option<Long> TARGET_SIZE = Option.size(
            "postpone.target-size-per-bucket", "1 gb", "With bucket -2, the data for each bucket of a new partition.");
    private static final Option<Integer> MAX_COUNT = Option.integer(
            "postpone.batch-write-fixed-bucket.max-parallelism",
            "2048",
            1,
            "With bucket -2, the most buckets that Tarn chooses for a partition.");
    public static final List<Option<?>> ALL =
            List.of(BUCKET, BUCKET_KEY, FUNCTION, PLACES_AT_ONCE, FIRST_COUNT, TARGET_ROWS, TARGET_SIZE, MAX_COUNT);

    /** The bucket functions. */
    public enum Hashing {
        DEFAULT,
        MOD,
        HIVE
    }

    private BucketOptions() {}

    /** The columns whose hash chooses a row's bucket. */
    public static List<String> bucketKey(TableSchema schema) {
        String named = BUCKET_KEY.find(schema.options()).orElse("");
        return named.isBlank() ? schema.trimmedKey() : List.of(named.split(",", -1));
    }

    /** Whether writers leave their rows pending, for a compaction to place. */
    public static boolean leavesRowsPending(TableSchema schema) {
        return BucketMode.of(schema) == BucketMode.POSTPONE && !PLACES_AT_ONCE.get(schema.options());
    }

    /** The schema for a writer that must leave no rows pending. */
    public static TableSchema placingAtOnce(TableSchema schema) {
        return leavesRowsPending(schema) ? schema.withOptions(Map.of(PLACES_AT_ONCE.key(), "true")) : schema;
    }

    /** The buckets of a partition that starts with this much data; -1 if their number is not fixed. */
    public static int firstCount(TableSchema schema, long rowCount, long sizeBytes) {
        Map<String, String> options = schema.options();
        if (BucketMode.of(schema) != BucketMode.POSTPONE) {
            return BUCKET.get(options);
        }
        double needed = TARGET_ROWS
                .find(options)
                .map(rows -> (double) rowCount / rows)
                .orElse((double) sizeBytes / Math.max(1, TARGET_SIZE.get(options)));
        long powerOfTwo = Long.highestOneBit(2L * Math.max(1, (int) Math.ceil(needed)) - 1);
        return FIRST_COUNT.find(options).orElse((int) Math.min(powerOfTwo, MAX_COUNT.get(options)));
    }

    /** Refuses a bucket key that the bucket function cannot take. */
    public static void checkFunction(TableSchema schema) {
        Hashing function = FUNCTION.get(schema.options());
        if (function == Hashing.DEFAULT || !BucketMode.of(schema).hasBucketCounts()) {
            return;
        }
        RowType key = schema.columns().select(bucketKey(schema));
        TypeKind first = key.typeAt(0).kind();
        if (function == Hashing.MOD && (key.size() > 1 || (first != TypeKind.INT && first != TypeKind.BIGINT))) {
            throw TarnException.invalidArgument(
                    "'bucket-function.type' = 'mod' needs one INT or BIGINT column, and the bucket key is "
                            + key.names() + ". Name such a column in 'bucket-key'.");
        }
        if (key.children().stream().anyMatch(type -> type.kind().isTimestamp())) {
            throw TarnException.invalidArgument(
                    "'bucket-function.type' = 'hive' takes no timestamp, and the bucket key is " + key.names()
                            + ". Name other columns in 'bucket-key'.");
        }
    }

    private static Integer count(String text) {
        int count = Integer.parseInt(text.strip());
        if (count == 0 || count < POSTPONED) {
            throw new IllegalArgumentException();
        }
        return count;
    }
}
