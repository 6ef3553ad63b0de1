package io.tarn.internal.schema;

import io.tarn.internal.options.Option;
import io.tarn.schema.TableSchema;
import java.util.List;

/** The options that assign rows to buckets. */
public final class BucketOptions {
    static final int POSTPONED = -2;

    public static final Option<Integer> BUCKET = new Option<>(
            "bucket",
            "-1",
            "The buckets of each partition. With -1, they grow with the data.",
            "a number of buckets from 1, or -1 for automatic",
            BucketOptions::count);
    public static final Option<String> BUCKET_KEY = Option.text(
            "bucket-key",
            null,
            "The columns that choose a fixed bucket; by default, the primary key less partition keys.");

    public static final List<Option<?>> ALL = List.of(BUCKET, BUCKET_KEY);

    private BucketOptions() {}

    /** The columns whose hash chooses a row's bucket. */
    public static List<String> bucketKey(TableSchema schema) {
        String named = BUCKET_KEY.find(schema.options()).orElse("");
        return named.isBlank() ? schema.trimmedKey() : List.of(named.split(",", -1));
    }

    private static Integer count(String text) {
        int count = Integer.parseInt(text.strip());
        if (count == 0 || count < POSTPONED) {
            throw new IllegalArgumentException();
        }
        return count;
    }
}
