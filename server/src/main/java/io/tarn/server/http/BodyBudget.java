package io.tarn.server.http;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Bounds the large bodies that are in memory together, since their trees can take dozens of times their size. Thread-safe. */
final class BodyBudget {
    /** A body up to this size needs no share, so that large ones never hold up ordinary requests. */
    static final int FREE_BYTES = 64 << 10;

    private static final int HEAP_SHARE = 64;
    private static final int WAIT_SECONDS = 5;

    private final Semaphore bytes;

    BodyBudget(long heapBytes) {
        bytes = new Semaphore(
                (int) Math.max(Exchange.MAX_BODY_BYTES, Math.min(Integer.MAX_VALUE, heapBytes / HEAP_SHARE)), true);
    }

    void take(int count) {
        try {
            if (bytes.tryAcquire(count, WAIT_SECONDS, TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new ApiException(503, "The server is busy with other large requests. Try again.");
    }

    void giveBack(int count) {
        bytes.release(count);
    }
}
