package io.tarn.internal.orc;

import io.tarn.testing.model.ModelRun;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories of tables that mix ORC with the other formats. */
final class MixedFormatsModelTest {
    static LongStream seeds() {
        return LongStream.range(100, 100 + Long.getLong("tarn.seeds", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithTheModel(long seed, @TempDir Path warehouse) {
        ModelRun.run(warehouse, seed, List.of("orc", "orc", "parquet", "avro"));
    }
}
