package io.tarn.internal.write;

import io.tarn.internal.options.Option;
import java.util.List;

/** The options of writers. */
public final class WriteOptions {
    public static final Option<Long> BUFFER_SIZE = Option.size(
            "write-buffer-size",
            "256 mb",
            "The rows that a writer buffers before it spills them to files; at most a quarter of the heap is used.");
    static final Option<Long> BUCKET_ROWS = Option.count(
            "dynamic-bucket.target-row-num",
            "2000000",
            1,
            "How many keys a dynamic bucket takes before another opens.");
    static final Option<Integer> MAX_BUCKETS = Option.integer(
            "dynamic-bucket.max-buckets",
            "-1",
            -1,
            "The most dynamic buckets in a partition; -1 is the format's 32767.");

    public static final List<Option<?>> ALL = List.of(BUFFER_SIZE, BUCKET_ROWS, MAX_BUCKETS);

    private WriteOptions() {}
}
