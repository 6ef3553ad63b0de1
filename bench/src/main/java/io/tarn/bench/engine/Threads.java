package io.tarn.bench.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs both systems' writers and splits in the same way. */
public final class Threads {
    public static final int CORES = Runtime.getRuntime().availableProcessors();

    private static final ExecutorService POOL = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "bench-worker");
        thread.setDaemon(true);
        return thread;
    });

    private Threads() {}

    /** Work on the item with some index. */
    public interface Task<T> {
        T run(int index) throws Exception;
    }

    /** The results for 0 up to {@code count}, in order. The caller is one of the threads. */
    public static <T> List<T> map(int count, int threads, Task<T> task) {
        List<T> results = new ArrayList<>(Collections.nCopies(count, null));
        AtomicInteger next = new AtomicInteger();
        Callable<Boolean> worker = () -> {
            for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                results.set(index, task.run(index));
            }
            return true;
        };
        List<Future<Boolean>> helpers = new ArrayList<>();
        while (helpers.size() < Math.min(count, threads) - 1) {
            helpers.add(POOL.submit(worker));
        }
        Unchecked.call(worker);
        helpers.forEach(helper -> Unchecked.call(helper::get));
        return results;
    }
}
