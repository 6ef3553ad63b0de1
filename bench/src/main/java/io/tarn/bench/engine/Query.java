package io.tarn.bench.engine;

import io.tarn.bench.data.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A read of some columns of exactly the rows that match, with its splits spread over some threads. */
public record Query(List<String> columns, @Nullable Range filter, int threads) {
    public static Query of(List<String> columns) {
        return new Query(columns, null, Threads.CORES);
    }

    public Query where(Range range) {
        return new Query(columns, range, threads);
    }

    public Query onOneThread() {
        return new Query(columns, filter, 1);
    }
}
