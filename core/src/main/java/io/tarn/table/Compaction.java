package io.tarn.table;

import io.tarn.snapshot.Snapshot;
import java.util.Optional;
import java.util.function.LongConsumer;

/** A planned rewrite of files that changes no row. Writers may commit meanwhile, and lose nothing by it. */
public interface Compaction {
    /** The files that would be rewritten or moved to another level. */
    int fileCount();

    /** The rows in the files that would be rewritten. */
    long rowCount();

    /**
     * Does the work on all cores and commits it.
     *
     * @param progress told, from any thread, each further number of rows that were read
     */
    Result run(LongConsumer progress);

    default Result run() {
        return run(rows -> {});
    }

    /** What a compaction did. There is no snapshot if there was nothing to do. */
    record Result(Optional<Snapshot> snapshot, int filesBefore, int filesAfter, long bytesBefore, long bytesAfter) {}
}
