package io.tarn.operation;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads sources one after another, like {@link BatchReader#concat}, while threads of its own decode ahead. Each thread
 * takes every n-th source and keeps a few batches ready, so memory is bounded and the order is kept. A source's failure
 * is thrown when its turn comes.
 */
final class ReadAhead<T> implements BatchReader {
    private static final int BATCHES_PER_THREAD = 8;
    private static final int READY_BYTES_PER_THREAD = 16 << 20;
    private static final long HEAP_BYTES_PER_THREAD = 192L << 20;

    private final List<T> sources;
    private final Function<T, BatchReader> open;
    private final List<Lane> lanes = new ArrayList<>();
    private volatile boolean closed;
    private int current;
    private @Nullable Slot lent;

    /** @param open called on the decoding threads */
    ReadAhead(List<T> sources, Function<T, BatchReader> open) {
        this.sources = sources;
        this.open = open;
        int threads = Math.min(sources.size(), affordableThreads());
        for (int i = 0; i < threads; i++) {
            lanes.add(new Lane(i, threads));
        }
        lanes.forEach(lane -> lane.thread.start());
    }

    /** How many files to decode at once: one for each core, as far as the heap allows. */
    static int affordableThreads() {
        long byHeap = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_THREAD;
        return (int) Math.max(1, Math.min(byHeap, Workers.shared().parallelism()));
    }

    @Override
    public @Nullable Batch next() {
        while (current < sources.size()) {
            Lane lane = lanes.get(current % lanes.size());
            if (lent != null) {
                lane.free.add(lent);
                lent = null;
            }
            Slot slot = take(lane.ready);
            if (slot.rows != null) {
                lent = slot;
                return slot.rows.build();
            }
            current = slot.failure == null ? current + 1 : sources.size();
            if (slot.failure instanceof Error error) {
                throw error;
            }
            if (slot.failure != null) {
                throw (RuntimeException) slot.failure;
            }
        }
        return null;
    }

    /** Waits until the threads have closed their sources. */
    @Override
    public void close() {
        closed = true;
        current = sources.size();
        // An interrupt would close the file that a thread is reading, which others may share.
        lanes.forEach(lane -> lane.free.add(new Slot()));
        lanes.forEach(lane -> lane.finished.join());
    }

    private static Slot take(BlockingQueue<Slot> queue) {
        try {
            return queue.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TarnException(ErrorCode.STORAGE, "Reading was interrupted.", e);
        }
    }

    /** A batch; or without rows, the end or failure of a source. */
    private static final class Slot {
        @Nullable
        BatchBuilder rows;

        @Nullable
        RowType type;

        @Nullable
        Throwable failure;

        /** Returns the bytes that the slot holds. */
        long fill(Batch batch) {
            if (rows == null || !batch.type().equals(type)) {
                type = batch.type();
                rows = new BatchBuilder(type);
            }
            rows.clear();
            rows.append(batch, 0, batch.rowCount());
            return rows.retainedBytes();
        }
    }

    private final class Lane {
        final BlockingQueue<Slot> ready = new LinkedBlockingQueue<>();
        final BlockingQueue<Slot> free = new LinkedBlockingQueue<>();
        final CompletableFuture<Boolean> finished = new CompletableFuture<>();
        final Thread thread;
        private int slots;
        private long largestBytes;

        Lane(int first, int step) {
            thread = new Thread(() -> run(first, step), "tarn-read-ahead");
            thread.setDaemon(true);
        }

        private void run(int first, int step) {
            try {
                for (int i = first; i < sources.size() && !closed; i += step) {
                    read(sources.get(i));
                    ready.add(new Slot());
                }
            } catch (RuntimeException | Error e) {
                Slot failed = new Slot();
                failed.failure = e;
                ready.add(failed);
            } finally {
                finished.complete(true);
            }
        }

        private void read(T source) {
            try (BatchReader reader = open.apply(source)) {
                for (Batch batch = reader.next(); batch != null && !closed; batch = reader.next()) {
                    Slot slot = freeSlot();
                    largestBytes = Math.max(largestBytes, slot.fill(batch));
                    ready.add(slot);
                }
            }
        }

        private Slot freeSlot() {
            if (slots < BATCHES_PER_THREAD && slots * largestBytes < READY_BYTES_PER_THREAD) {
                slots++;
                return new Slot();
            }
            return take(free);
        }
    }
}
