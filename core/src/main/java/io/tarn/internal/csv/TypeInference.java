package io.tarn.internal.csv;

import io.tarn.data.Batch;
import io.tarn.data.BytesVector;
import io.tarn.internal.concurrent.Workers;
import io.tarn.types.DataType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** Finds, from every cell of some files, the types that hold their columns without changing a value. */
public final class TypeInference {
    private static final int CHUNKS_PER_TASK = 8;

    private final Map<String, ColumnEvidence> columns = new HashMap<>();

    /**
     * Reads a whole file, on all cores.
     *
     * @param names what each of the file's columns is called among all files
     * @param progress told, from any thread, each further number of bytes that were read
     */
    public void add(CsvFile file, List<String> names, LongConsumer progress) {
        int tasks = (file.chunkCount() + CHUNKS_PER_TASK - 1) / CHUNKS_PER_TASK;
        Workers.shared().forEach(tasks, task -> {
            int from = task * CHUNKS_PER_TASK;
            int to = Math.min(file.chunkCount(), from + CHUNKS_PER_TASK);
            merge(names, examine(file, from, to));
            progress.accept(
                    IntStream.range(from, to).mapToLong(file::chunkBytes).sum());
        });
    }

    public synchronized DataType typeOf(String name) {
        return columns.getOrDefault(name, new ColumnEvidence()).type();
    }

    private static ColumnEvidence[] examine(CsvFile file, int from, int to) {
        ColumnEvidence[] evidence = new ColumnEvidence[file.columns().size()];
        Arrays.setAll(evidence, i -> new ColumnEvidence());
        try (CellReader cells = file.cells(from, to)) {
            for (Batch batch = cells.next(); batch != null; batch = cells.next()) {
                for (int i = 0; i < evidence.length; i++) {
                    evidence[i].add((BytesVector) batch.column(i), file.separator());
                }
            }
        }
        return evidence;
    }

    private synchronized void merge(List<String> names, ColumnEvidence[] evidence) {
        for (int i = 0; i < evidence.length; i++) {
            columns.computeIfAbsent(names.get(i), name -> new ColumnEvidence()).add(evidence[i]);
        }
    }
}
