package io.tarn.internal.compaction;

import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import java.util.List;

/** Picks what to compact among the files of one bucket. */
interface CompactionPolicy {
    static CompactionPolicy of(TableSchema schema) {
        return schema.hasPrimaryKey() ? new MergeTreePolicy(schema) : new SmallFilePolicy(schema);
    }

    /** Whether a commit's buckets are worth looking at. */
    boolean isDueAfter(Snapshot commit, int addedFiles);

    /** Just enough to keep reads fast, at a bounded cost for each row written. */
    List<Rewrite> automatic(List<ManifestEntry> files, DeletionVectors deletions);

    /** All that can be done. */
    List<Rewrite> full(List<ManifestEntry> files, DeletionVectors deletions);
}
