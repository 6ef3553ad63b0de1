package io.tarn.internal.merge;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.WriteRequest;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.ScratchDirectory;
import io.tarn.storage.Storage;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Merges any number of runs within a memory budget. When they do not all fit, neighbouring runs are first merged into
 * temporary local files.
 */
final class BoundedMerge implements BatchReader {
    /** Far below the usual limit on open files, since several merges run at once. */
    private static final int MAX_OPEN_RUNS = 100;

    private final MergeSpec spec;
    private final MemoryBudget memory;
    private final List<RunSource> sources;
    private @Nullable ScratchDirectory scratch;
    private @Nullable BatchReader merged;

    BoundedMerge(List<RunSource> oldestFirst, MergeSpec spec, MemoryBudget memory) {
        this.sources = oldestFirst;
        this.spec = spec;
        this.memory = memory;
    }

    @Override
    public @Nullable Batch next() {
        if (merged == null) {
            List<RunSource> runs = sources;
            while (fitting(runs, 0) < runs.size()) {
                runs = mergeNeighbours(runs);
            }
            merged = open(runs, spec);
        }
        return merged.next();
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

    /** One pass, which ends as soon as what remains fits. */
    private List<RunSource> mergeNeighbours(List<RunSource> runs) {
        List<RunSource> result = new ArrayList<>(runs);
        for (int from = 0; from < result.size() - 1 && fitting(result, 0) < result.size(); from++) {
            List<RunSource> group = result.subList(from, from + fitting(result, from));
            RunSource spilled = spill(List.copyOf(group));
            group.clear();
            result.add(from, spilled);
        }
        return result;
    }

    private RunSource spill(List<RunSource> runs) {
        if (scratch == null) {
            scratch = new ScratchDirectory();
        }
        Storage disk = new LocalStorage();
        Location file = Location.of(scratch.newFile());
        RowType type = spec.inputType();
        WriteRequest request = new WriteRequest(type, Map.of(), Map.of(), memory.fileWriterBytes(), new Workers(1));
        try (BatchReader reader = open(runs, spec.partial());
                FileWriter writer = ParquetFormat.INSTANCE.write(disk.create(file), request)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                writer.write(batch);
            }
            long sizeBytes = writer.finish().sizeBytes();
            return new RunSource(
                    readerBytes(type, sizeBytes),
                    () -> ParquetFormat.INSTANCE.read(disk.open(file), ReadRequest.of(type)));
        }
    }

    /** An estimate of the heap for reading a file: some pages for each column, and never much more than its content. */
    static long readerBytes(DataType columns, long fileBytes) {
        return Math.min(leafCount(columns) * (384L << 10), 16 * fileBytes);
    }

    private static int leafCount(DataType type) {
        return type instanceof ScalarType
                ? 1
                : type.children().stream().mapToInt(BoundedMerge::leafCount).sum();
    }

    private static BatchReader open(List<RunSource> runs, MergeSpec spec) {
        List<BatchReader> lazy = runs.stream()
                .map(run ->
                        BatchReader.concat(List.of(run), source -> source.open().get()))
                .toList();
        return new MergingReader(lazy, spec);
    }

    @Override
    public void close() {
        if (merged != null) {
            merged.close();
        }
        if (scratch != null) {
            scratch.close();
        }
    }
}
