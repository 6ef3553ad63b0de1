package io.tarn.table;

import io.tarn.testing.model.ModelRun;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories of a table against a plain in-memory model. {@code -Dtarn.seed=N} replays one. */
final class ModelTest {
    static LongStream seeds() {
        Long first = Long.getLong("tarn.seed");
        if (first != null) {
            return LongStream.range(first, first + Long.getLong("tarn.seeds", 1));
        }
        // The last three reach rare paths: keys that return to a partition, and a lookup of aggregates in a tiny heap.
        return LongStream.concat(LongStream.range(0, Long.getLong("tarn.seeds", 28)), LongStream.of(358, 442, 412));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithTheModel(long seed, @TempDir Path warehouse) {
        ModelRun.run(warehouse, seed, seed % 3 == 0 ? List.of("parquet") : List.of("parquet", "avro"));
    }
}
