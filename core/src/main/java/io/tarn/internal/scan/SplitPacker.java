package io.tarn.internal.scan;

import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.options.Option;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** Packs files into splits of about equal size. */
public record SplitPacker(long targetBytes, long openFileCost) {
    static final Option<Long> TARGET_SIZE =
            Option.size("source.split.target-size", "128 mb", "The most data in one split, unless it must be merged.");
    static final Option<Long> OPEN_FILE_COST = Option.size(
            "source.split.open-file-cost", "4 mb", "The least that a file counts towards its split's size.");

    /** For a scan of any size. */
    public static SplitPacker of(Map<String, String> options) {
        return new SplitPacker(TARGET_SIZE.get(options), OPEN_FILE_COST.get(options));
    }

    /** A small scan is still spread over all cores. */
    public static SplitPacker of(Map<String, String> options, long totalBytes, Workers workers) {
        long openFileCost = OPEN_FILE_COST.get(options);
        long share = Math.max(totalBytes / workers.parallelism(), 4 * openFileCost);
        return new SplitPacker(Math.max(1, Math.min(TARGET_SIZE.get(options), share)), openFileCost);
    }

    public <T> void pack(List<T> items, ToLongFunction<T> size, Consumer<List<T>> sink) {
        int start = 0;
        long bytes = 0;
        for (int i = 0; i < items.size(); i++) {
            long weight = Math.max(size.applyAsLong(items.get(i)), openFileCost);
            if (i > start && bytes + weight > targetBytes) {
                sink.accept(items.subList(start, i));
                start = i;
                bytes = 0;
            }
            bytes += weight;
        }
        if (start < items.size()) {
            sink.accept(items.subList(start, items.size()));
        }
    }
}
