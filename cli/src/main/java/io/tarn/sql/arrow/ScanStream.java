package io.tarn.sql.arrow;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.concurrent.Workers;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.types.RowType;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A scan as an Arrow stream that can be read once. Nothing is read before the first batch is asked for; then
 * splits are decoded ahead on several threads, and delivered in order.
 */
public final class ScanStream extends ArrowReader {
    private static final int MAX_BATCH_ROWS = 32_768;
    private static final int GUESSED_ROW_BYTES = 50;
    private static final long MAX_BATCH_BYTES = 8 << 20;
    private static final long BYTES_AHEAD_PER_THREAD = 64 << 20;
    private static final long MAX_BYTES_AHEAD = 512 << 20;

    /** Hears how far a scan is, from any thread. */
    public interface Listener {
        Listener NONE = new Listener() {};

        default void planned(long rows) {}

        default void read(long rows) {}
    }

    private final Scan scan;
    private final RowType type;
    private final Schema declaredSchema;
    private final Listener listener;
    private final List<Thread> threads = new ArrayList<>();
    private final AtomicReference<Throwable> failure = new AtomicReference<>();
    private volatile @Nullable ReadAhead batches;
    private volatile boolean stopped;
    private @Nullable List<Split> planned;

    /** @param type the scan's columns, of which some may be text instead */
    public ScanStream(BufferAllocator allocator, Scan scan, RowType type, Listener listener) {
        super(allocator);
        this.scan = scan;
        this.type = type;
        this.declaredSchema = ArrowTypes.DECLARED.schema(type);
        this.listener = listener;
    }

    public static String columnName(int index) {
        return "c" + index;
    }

    /** What made the scan fail. Arrow passes only text on to the consumer, so the real exception is kept here. */
    public @Nullable Throwable failure() {
        return failure.get();
    }

    /** Makes the stream fail from now on, and its threads end. For any thread. */
    public void stop() {
        stopped = true;
        ReadAhead started = batches;
        if (started != null) {
            started.stop();
        }
    }

    /** Stops, and waits until the threads have closed their files and freed their memory. */
    public synchronized void awaitStop() {
        stop();
        boolean interrupted = false;
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        prepareLoadNextBatch();
        ArrowRecordBatch batch = null;
        try {
            batch = start().take();
        } catch (InterruptedException | RuntimeException | Error e) {
            fail(e);
        }
        if (batch != null) {
            loadRecordBatch(batch);
            return true;
        }
        if (stopped) {
            throw new InterruptedIOException("The scan was stopped");
        }
        return false;
    }

    /** The rows in the files to read, or a guess from their size. This plans the scan. */
    public long estimatedRowCount() {
        long known = Split.totalRows(splits());
        return known != Split.UNKNOWN_ROWS
                ? known
                : splits().size()
                        + splits().stream().mapToLong(Split::sizeBytes).sum() / GUESSED_ROW_BYTES;
    }

    private synchronized List<Split> splits() {
        if (planned == null) {
            planned = scan.plan();
        }
        return planned;
    }

    private synchronized ReadAhead start() {
        ReadAhead started = batches;
        if (started != null) {
            return started;
        }
        List<Split> splits = splits();
        listener.planned(estimatedRowCount());
        int threadCount = Math.min(splits.size(), Workers.shared().parallelism());
        ReadAhead queue = new ReadAhead(splits.size(), Math.min(MAX_BYTES_AHEAD, threadCount * BYTES_AHEAD_PER_THREAD));
        batches = queue;
        if (stopped) {
            queue.stop();
        }
        for (int i = 0; i < threadCount; i++) {
            Thread thread = new Thread(() -> produce(splits, queue), "tarn-scan");
            thread.setDaemon(true);
            threads.add(thread);
            thread.start();
        }
        return queue;
    }

    private void produce(List<Split> splits, ReadAhead queue) {
        try (BatchEncoder encoder = new BatchEncoder(type, allocator)) {
            for (int index = queue.claim(); index >= 0; index = queue.claim()) {
                produceSplit(splits.get(index), index, encoder, queue);
                queue.finish(index);
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            fail(e);
        }
    }

    private void produceSplit(Split split, int index, BatchEncoder encoder, ReadAhead queue)
            throws InterruptedException {
        BatchCast cast = BatchCast.byPosition(scan.outputType(), type);
        long rowsSent = 0;
        try (BatchReader reader = scan.read(split)) {
            for (Batch batch = reader.next(); batch != null && !stopped; batch = reader.next()) {
                encoder.append(cast.apply(batch, row -> "A row"));
                listener.read(batch.rowCount());
                // The first batches are small, so that a LIMIT need not wait for a full one.
                if (encoder.rowCount() >= Math.min(rowsSent, MAX_BATCH_ROWS)
                        || encoder.sizeBytes() >= MAX_BATCH_BYTES) {
                    rowsSent += encoder.rowCount();
                    queue.put(index, encoder.finish());
                }
            }
        }
        listener.read(Math.max(0, split.rowCount() - rowsSent - encoder.rowCount()));
        if (encoder.rowCount() > 0) {
            queue.put(index, encoder.finish());
        }
    }

    private void fail(Throwable cause) {
        failure.compareAndSet(null, cause);
        stop();
    }

    @Override
    protected Schema readSchema() {
        return ArrowTypes.HELD.schema(type);
    }

    @Override
    public VectorSchemaRoot getVectorSchemaRoot() throws IOException {
        VectorSchemaRoot held = super.getVectorSchemaRoot();
        return new VectorSchemaRoot(declaredSchema, held.getFieldVectors(), held.getRowCount());
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected void closeReadSource() {
        stop();
    }
}
