package io.tarn.internal.concurrent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Spreads loops over a bounded number of threads. The caller always takes part and only idle capacity joins it, so
 * loops may nest (buckets, then columns) without deadlock or crowding the cores.
 */
public final class Workers {
    private static final Executor THREADS = Executors.newCachedThreadPool(new Daemons("tarn-worker"));
    private static final Workers SHARED = new Workers(Runtime.getRuntime().availableProcessors(), true);

    private static final Workers REQUESTS = new Workers(16);

    private final int parallelism;
    /** Below zero while there are more callers than that. */
    private final AtomicInteger idle;
    /** Whether this thread is counted as busy. Absent where helpers only wait, so that callers take nothing from them. */
    private final @Nullable ThreadLocal<Boolean> isCounted;

    public Workers(int parallelism) {
        this(parallelism, false);
    }

    Workers(int parallelism, boolean countsCallers) {
        this.isCounted = countsCallers ? ThreadLocal.withInitial(() -> false) : null;
        this.parallelism = parallelism;
        this.idle = new AtomicInteger(countsCallers ? parallelism : parallelism - 1);
    }

    /** One thread for each core, shared by the whole process. Callers count as busy cores. */
    public static Workers shared() {
        return SHARED;
    }

    /** For calls that wait for storage rather than a core, shared by the whole process. */
    public static Workers requests() {
        return REQUESTS;
    }

    public int parallelism() {
        return parallelism;
    }

    /** Runs {@code task} for 0 up to {@code count}. After a failure it starts no more, waits, and throws the first. */
    public void forEach(int count, IntConsumer task) {
        forEach(count, parallelism, task);
    }

    /** The same, with at most {@code maxThreads} at a time, for tasks that need much memory. */
    public void forEach(int count, int maxThreads, IntConsumer task) {
        Loop loop = new Loop(count, task);
        int maxHelpers = Math.min(maxThreads, parallelism) - 1;
        if (isCounted == null || isCounted.get()) {
            loop.run(maxHelpers);
            return;
        }
        isCounted.set(true);
        idle.decrementAndGet();
        try {
            loop.run(maxHelpers);
        } finally {
            idle.incrementAndGet();
            isCounted.set(false);
        }
    }

    /** The results of {@code task} in the order of the items. */
    public <T, R> List<R> map(List<T> items, Function<T, R> task) {
        List<R> results = new ArrayList<>(Collections.nCopies(items.size(), null));
        forEach(items.size(), i -> results.set(i, task.apply(items.get(i))));
        return results;
    }

    private void markCounted(boolean counted) {
        if (isCounted != null) {
            isCounted.set(counted);
        }
    }

    private final class Loop {
        private final int count;
        private final IntConsumer task;
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicInteger running = new AtomicInteger();
        private final AtomicReference<Throwable> failure = new AtomicReference<>();
        private final Thread caller = Thread.currentThread();
        private final @Nullable Allowance allowance = Allowance.current();

        Loop(int count, IntConsumer task) {
            this.count = count;
            this.task = task;
        }

        void run(int maxHelpers) {
            int helpers = 0;
            do {
                while (helpers < maxHelpers
                        && count - next.get() > 1
                        && idle.getAndUpdate(n -> n > 0 ? n - 1 : n) > 0) {
                    THREADS.execute(this::help);
                    helpers++;
                }
            } while (runNext());
            awaitHelpers();
            Throwable first = failure.get();
            if (first instanceof Error error) {
                throw error;
            }
            if (first != null) {
                throw (RuntimeException) first;
            }
        }

        private void help() {
            running.incrementAndGet();
            Allowance.adopt(allowance);
            markCounted(true);
            boolean more = true;
            while (more) {
                more = runNext();
            }
            markCounted(false);
            idle.incrementAndGet();
            running.decrementAndGet();
            LockSupport.unpark(caller);
        }

        private boolean runNext() {
            int index = next.getAndIncrement();
            if (index >= count) {
                return false;
            }
            try {
                task.accept(index);
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
                next.set(count);
            }
            return true;
        }

        /** Lends this thread's core to the helpers' inner loops meanwhile. An interrupt is kept for later. */
        private void awaitHelpers() {
            if (running.get() == 0) {
                return;
            }
            idle.incrementAndGet();
            boolean interrupted = false;
            while (running.get() > 0) {
                LockSupport.park(this);
                interrupted |= Thread.interrupted();
            }
            idle.decrementAndGet();
            if (interrupted) {
                caller.interrupt();
            }
        }
    }
}
