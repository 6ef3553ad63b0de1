package io.tarn.internal.compaction;

import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.FileRewriter;
import io.tarn.internal.merge.Retractions;
import io.tarn.schema.TableSchema;
import java.util.List;

/** Files of a bucket that are to become one run at a level. */
record Rewrite(List<FileRewriter.Step> steps, int level, Retractions retractions) {
    static Rewrite of(TableSchema schema, List<ManifestEntry> files, int level, Retractions retractions) {
        return new Rewrite(FileRewriter.plan(schema, files, retractions), level, retractions);
    }

    List<ManifestEntry> inputs() {
        return steps.stream().flatMap(step -> step.files().stream()).toList();
    }

    /** The inputs that are rewritten or change level. */
    List<ManifestEntry> changedInputs() {
        return steps.stream()
                .flatMap(step -> step.files().stream()
                        .filter(entry -> !step.isKept() || entry.file().level() != level))
                .toList();
    }

    long rewrittenRows() {
        return steps.stream()
                .filter(step -> !step.isKept())
                .mapToLong(step -> ManifestEntry.rowCount(step.files()))
                .sum();
    }
}
