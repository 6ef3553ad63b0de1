package io.tarn.sql.arrow;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * Hands record batches from several producers to a consumer in the order of their splits. Producers of later splits
 * wait once a budget of bytes is used; the producer of the split being consumed can always stay a little ahead.
 */
final class ReadAhead {
    private static final int HEAD_BATCHES = 4;

    private final int splitCount;
    private final long budgetBytes;
    private final Map<Integer, Lane> lanes = new HashMap<>();
    private int head;
    private int nextUnclaimed;
    private long heldBytes;
    private boolean stopped;

    private static final class Lane {
        final Deque<ArrowRecordBatch> batches = new ArrayDeque<>();
        boolean finished;
    }

    ReadAhead(int splitCount, long budgetBytes) {
        this.splitCount = splitCount;
        this.budgetBytes = budgetBytes;
    }

    /** The next split that nobody produces yet, or -1. */
    synchronized int claim() {
        return stopped || nextUnclaimed == splitCount ? -1 : nextUnclaimed++;
    }

    /** Takes over a batch, and waits until there is room for more. */
    synchronized void put(int split, ArrowRecordBatch batch) throws InterruptedException {
        if (stopped) {
            batch.close();
            return;
        }
        Lane lane = lane(split);
        lane.batches.add(batch);
        heldBytes += cost(batch);
        notifyAll();
        while (!stopped && (split == head ? lane.batches.size() >= HEAD_BATCHES : heldBytes >= budgetBytes)) {
            wait();
        }
    }

    synchronized void finish(int split) {
        lane(split).finished = true;
        notifyAll();
    }

    /** The next batch, which the caller closes; null at the end, or once stopped. */
    synchronized @Nullable ArrowRecordBatch take() throws InterruptedException {
        while (!stopped && head < splitCount) {
            Lane lane = lane(head);
            ArrowRecordBatch batch = lane.batches.poll();
            if (batch != null) {
                heldBytes -= cost(batch);
                notifyAll();
                return batch;
            }
            if (lane.finished) {
                lanes.remove(head++);
                notifyAll();
            } else {
                wait();
            }
        }
        return null;
    }

    /** Frees what is held, and wakes everyone. */
    synchronized void stop() {
        stopped = true;
        lanes.values().forEach(lane -> lane.batches.forEach(ArrowRecordBatch::close));
        lanes.clear();
        notifyAll();
    }

    private Lane lane(int split) {
        return lanes.computeIfAbsent(split, unused -> new Lane());
    }

    /** Counts the objects around each buffer too, which outweigh the rows of a tiny batch. */
    private static long cost(ArrowRecordBatch batch) {
        return batch.computeBodyLength() + 512L * (batch.getBuffers().size() + 1);
    }
}
