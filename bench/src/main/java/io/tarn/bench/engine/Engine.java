package io.tarn.bench.engine;

import io.tarn.bench.data.Change;
import io.tarn.bench.data.Checksum;
import io.tarn.bench.data.Range;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.schema.TableDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A system under test. A table is named by its warehouse, which holds no other. Every call opens the catalog and the
 * table afresh, so nothing is cached from one repetition to the next.
 */
public interface Engine {
    String DATABASE = "default";
    String TABLE = "bench";

    /** Keeps files from being packed into one split, which would leave the other threads idle. */
    Map<String, String> SPLIT_PER_FILE = Map.of("source.split.target-size", "4 mb");

    /** The buffer of each of some writers, so that together they have the default 256 MB for each core. */
    static String writeBufferSize(int writers) {
        return 256 * Threads.CORES / writers + " mb";
    }

    String name();

    void create(Path warehouse, TableDefinition definition);

    /**
     * Converts changes to the form that this system takes fastest. The result commits them in turn to a table, with a
     * writer for each lane. In a table with fixed buckets, lane {@code n} holds the rows of bucket {@code n}.
     */
    Consumer<Path> writer(List<Change> changes, Map<String, String> options);

    /** Merges each bucket into one sorted run. */
    void compact(Path warehouse);

    Checksum read(Path warehouse, Query query);

    /** Plans a scan, and returns how many files it would read. */
    int plan(Path warehouse, @Nullable Range filter);

    /** Commits entries for files that need not exist, a commit for each list, to an append table. */
    void register(Path warehouse, List<List<ManifestEntry>> commits);

    Lookups lookups();

    Histories histories();

    TextFiles textFiles();

    Commands commands();
}
