package io.tarn.internal.lookup;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.types.RowType;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hashed rows that the tasks of a process fill once, and keep until the last has closed them. All copies together stay
 * within one share of the heap. Thread-safe.
 */
public final class SharedCopy {
    /** Guards the users and the heap of every copy too. */
    private static final Map<Object, SharedCopy> OPEN = new HashMap<>();

    private final Object identity;
    private final Lock filling = new ReentrantLock();
    private @Nullable HashedRows rows;
    private int users;
    private long heapBytes;

    private SharedCopy(Object identity) {
        this.identity = identity;
    }

    /** Each call needs one {@link #release}. Equal identities must mean equal rows. */
    public static SharedCopy acquire(Object identity) {
        synchronized (OPEN) {
            SharedCopy copy = OPEN.computeIfAbsent(identity, SharedCopy::new);
            copy.users++;
            return copy;
        }
    }

    /** The first caller fills the rows, and others wait. If it fails, the next one tries. */
    public HashedRows rows(RowType keyType, Map<String, String> options, Consumer<HashedRows> fill) {
        try {
            filling.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TarnException(ErrorCode.STORAGE, "The wait for a table's copy was interrupted.", e);
        }
        try {
            if (rows == null) {
                rows = filled(keyType, options, fill);
            }
            return rows;
        } finally {
            filling.unlock();
        }
    }

    private HashedRows filled(RowType keyType, Map<String, String> options, Consumer<HashedRows> fill) {
        long granted = claimHeap(BlockCache.heapBytes(options, MemoryBudget.ofProcess()));
        HashedRows fresh = new HashedRows(keyType, granted);
        try {
            fill.accept(fresh);
            fresh.seal();
        } catch (RuntimeException | Error e) {
            fresh.close();
            throw e;
        }
        claimHeap(Math.min(granted, fresh.sizeBytes()));
        return fresh;
    }

    /** Replaces this copy's claim, and tells how much of it the other copies leave. */
    private long claimHeap(long wantedBytes) {
        synchronized (OPEN) {
            long others =
                    OPEN.values().stream().mapToLong(copy -> copy.heapBytes).sum() - heapBytes;
            heapBytes = Math.min(wantedBytes, MemoryBudget.ofProcess().hashIndexBytes() - others);
            return heapBytes;
        }
    }

    public void release() {
        synchronized (OPEN) {
            if (--users > 0) {
                return;
            }
            OPEN.remove(identity);
        }
        if (rows != null) {
            rows.close();
        }
    }
}
