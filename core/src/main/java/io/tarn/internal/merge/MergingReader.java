package io.tarn.internal.merge;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.engine.MergeFunction;
import io.tarn.internal.engine.Merged;
import io.tarn.internal.engine.VersionSorter;
import io.tarn.internal.engine.Versions;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs into one row for each key. */
final class MergingReader implements BatchReader {
    private final Retractions retractions;
    private final VersionSorter sorter;
    private final MergeFunction function;
    private final @Nullable CompleteRows completeRows;
    private final Supplier<Windows> open;
    private final Runnable afterClose;
    private @Nullable Windows windows;
    private @Nullable Batch reuse;

    /** The runs are opened at the first read. The first {@code completeRuns} of them hold {@link CompleteRows}. */
    MergingReader(
            MergeSpec spec, Retractions retractions, int completeRuns, Supplier<Windows> open, Runnable afterClose) {
        this.retractions = retractions;
        this.sorter = spec.newSorter();
        this.function = spec.newFunction();
        this.completeRows = completeRuns > 1 ? new CompleteRows(completeRuns) : null;
        this.open = open;
        this.afterClose = afterClose;
    }

    @Override
    public @Nullable Batch next() {
        if (windows == null) {
            windows = open.get();
        }
        for (Batch rows = windows.next(); rows != null; rows = windows.next()) {
            Versions versions = sorter.sort(rows);
            if (completeRows != null) {
                completeRows.dropHidden(versions, windows.runOfRow());
            }
            Merged merged = retractions.applyTo(function.apply(rows, versions));
            if (merged.count() > 0) {
                reuse = merged.gather(reuse);
                return reuse;
            }
        }
        return null;
    }

    @Override
    public void close() {
        if (windows != null) {
            windows.close();
        }
        afterClose.run();
    }
}
