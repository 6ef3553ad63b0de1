package io.tarn.internal.text;

import io.tarn.internal.concurrent.Workers;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A file that is not compressed, with the places at which its chunks start. Thread-safe. */
public final class ChunkedFile {
    private static final int CHUNKS_PER_TASK = 8;

    private final TextFile file;
    private final Chunks.RowEnds rowEnds;
    private final long[] boundaries;

    /** Works on the chunks from {@code from} up to {@code to}. */
    public interface Task<T> {
        T run(int from, int to);
    }

    private ChunkedFile(TextFile file, Chunks.RowEnds rowEnds, LongStream boundaries) {
        this.file = file;
        this.rowEnds = rowEnds;
        this.boundaries = boundaries.toArray();
    }

    public static ChunkedFile cut(TextFile file, long from, long to, int chunkBytes, Chunks.RowEnds rowEnds) {
        LongStream.Builder found = LongStream.builder().add(from);
        try (Chunks chunks = new Chunks(file, from, to, chunkBytes, rowEnds)) {
            while (chunks.next()) {
                found.add(chunks.position() + chunks.length());
            }
        }
        return new ChunkedFile(file, rowEnds, found.build());
    }

    /** Without the rows from a position on. */
    public ChunkedFile endingAt(long end) {
        return new ChunkedFile(
                file,
                rowEnds,
                LongStream.concat(LongStream.of(boundaries).filter(start -> start < end), LongStream.of(end)));
    }

    public int count() {
        return boundaries.length - 1;
    }

    public long startOf(int chunk) {
        return boundaries[chunk];
    }

    public long sizeOf(int chunk) {
        return boundaries[chunk + 1] - boundaries[chunk];
    }

    public Chunks open(int from, int to) {
        // With a byte to spare, a lone chunk is seen to be the last and is not searched for its end again.
        long chunkBytes =
                IntStream.range(from, to).mapToLong(this::sizeOf).max().orElse(0) + 1;
        return new Chunks(file, boundaries[from], boundaries[to], (int) chunkBytes, rowEnds);
    }

    /** Runs a task over all chunks on all cores, and passes on the results in file order. */
    public <T> void inParallel(LongConsumer progress, Task<T> task, Consumer<T> results) {
        int tasks = (count() + CHUNKS_PER_TASK - 1) / CHUNKS_PER_TASK;
        int wave = 8 * Workers.shared().parallelism();
        for (int done = 0; done < tasks; done += wave) {
            int first = done;
            Map<Integer, T> found = new ConcurrentSkipListMap<>();
            Workers.shared().forEach(Math.min(wave, tasks - done), i -> {
                int from = (first + i) * CHUNKS_PER_TASK;
                int to = Math.min(count(), from + CHUNKS_PER_TASK);
                found.put(i, task.run(from, to));
                progress.accept(boundaries[to] - boundaries[from]);
            });
            found.values().forEach(results);
        }
    }
}
