package io.tarn.internal.merge;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.engine.VersionSorter;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.WriteRequest;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.ScratchDirectory;
import io.tarn.storage.Storage;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Opens any number of runs within a memory budget. When they do not all fit, neighbouring runs are first merged into
 * temporary local files, which closing deletes. That never changes the result.
 */
public final class BoundedRuns implements AutoCloseable {
    /** Far below the usual limit on open files, since several merges run at once. */
    private static final int MAX_OPEN_RUNS = 100;

    private final MergeSpec spec;
    private final MemoryBudget memory;
    private @Nullable ScratchDirectory scratch;

    public BoundedRuns(MergeSpec spec, MemoryBudget memory) {
        this.spec = spec;
        this.memory = memory;
    }

    /** Windows over runs that come oldest first. The first {@code fixedCount} are never merged ahead, and keep their index. */
    public Windows open(List<RunSource> sources, int fixedCount) {
        List<RunSource> runs = new ArrayList<>(sources);
        List<RunSource> free = runs.subList(fixedCount, runs.size());
        while (fitting(free, 0) < free.size()) {
            for (int from = 0; from < free.size() - 1 && fitting(free, 0) < free.size(); from++) {
                List<RunSource> group = free.subList(from, from + fitting(free, from));
                RunSource spilled = spill(List.copyOf(group));
                group.clear();
                free.add(from, spilled);
            }
        }
        return windows(runs);
    }

    private Windows windows(List<RunSource> runs) {
        return new Windows(
                runs.stream().map(RunSource::openLazily).toList(),
                spec.inputType(),
                spec.schema().keyType());
    }

    /** How many runs from {@code from} can be open together; at least two, so that merging makes progress. */
    private int fitting(List<RunSource> runs, int from) {
        long bytes = 0;
        int count = 0;
        while (from + count < runs.size() && count < MAX_OPEN_RUNS) {
            bytes += runs.get(from + count).memoryBytes();
            if (count >= 2 && bytes > memory.mergeBytes()) {
                break;
            }
            count++;
        }
        return count;
    }

    private RunSource spill(List<RunSource> runs) {
        if (scratch == null) {
            scratch = new ScratchDirectory();
        }
        Storage disk = new LocalStorage();
        Location file = Location.of(scratch.newFile());
        RowType type = spec.inputType();
        RowType stored = type.including(List.of(SystemColumns.KIND));
        WriteRequest request = new WriteRequest(stored, Map.of(), Map.of(), memory.fileWriterBytes(), new Workers(1));
        try (BatchReader reader = mergeAhead(runs);
                FileWriter writer = ParquetFormat.INSTANCE.write(disk.create(file), request)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                List<Vector> columns = new ArrayList<>(batch.columns());
                columns.add(batch.kindsOrInserts());
                writer.write(new Batch(stored, batch.rowCount(), columns));
            }
            return RunSource.of(
                    type,
                    writer.finish().sizeBytes(),
                    () -> new WholeKeys(
                            ParquetFormat.INSTANCE
                                    .read(disk.open(file), ReadRequest.of(stored))
                                    .map(batch -> SystemColumns.withLastAsKinds(type, batch)),
                            type,
                            spec.schema().keyType()));
        }
    }

    /**
     * An engine that folds keeps every version, because a fold of some is no stand-in for them: a delete and a later row
     * would become that row alone, and revive what an older run holds.
     */
    private BatchReader mergeAhead(List<RunSource> runs) {
        if (spec.engine().picksStoredRow()) {
            return new MergingReader(spec.partial(), Retractions.KEEP, 0, () -> windows(runs), () -> {});
        }
        VersionSorter sorter = spec.newSorter();
        return windows(runs).map(rows -> rows.take(sorter.sort(rows).order(), 0, rows.rowCount(), null));
    }

    @Override
    public void close() {
        if (scratch != null) {
            scratch.close();
        }
    }
}
