package io.tarn.bench.engine;

import io.tarn.bench.data.Checksum;
import io.tarn.data.Batch;
import java.nio.file.Path;
import java.util.function.Supplier;

/** A system's ways to find rows by key, on one thread and one key at a time. Each sums the rows that it finds. */
public interface Lookups {
    /** Opens the table afresh for each key. */
    Supplier<Checksum> cold(Path warehouse, Batch keys);

    /** Keeps its caches, of the default 256 MB, from one pass over the keys to the next. */
    Session warm(Path warehouse, Batch keys);

    interface Session extends AutoCloseable {
        Checksum lookUpAll();

        @Override
        void close();
    }
}
