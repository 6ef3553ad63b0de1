package io.tarn.bench.workload;

import java.util.List;

/** Bulk writes and compaction, in a warm JVM. */
final class Writes {
    static final Workload APPEND = new Workload("append", "Append write", 5, Tables.APPENDED::timed);
    static final Workload LOAD = new Workload("load", "Primary-key load, shuffled", 6, Tables.LOADED::timed);
    static final Workload COMPACT = new Workload("compact", "Full compaction of 5 runs", 5, Tables.COMPACTED::timed);

    static final List<Workload> ALL = List.of(
            APPEND,
            LOAD,
            new Workload("load-dynamic", "Primary-key load, dynamic buckets", 6, Tables.LOADED_DYNAMIC::timed),
            new Workload("upsert", "Five upserts of 10%, with compaction", 5, Tables.UPSERTED::timed),
            new Workload(
                    "vectors-upsert", "Five upserts with deletion vectors", 5, Tables.UPSERTED_WITH_VECTORS::timed),
            COMPACT);

    private Writes() {}
}
