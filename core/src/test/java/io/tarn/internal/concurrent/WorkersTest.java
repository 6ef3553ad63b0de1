package io.tarn.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class WorkersTest {
    @Test
    void nestedLoopsRunEveryIndexOnce() {
        Workers workers = new Workers(3);
        AtomicIntegerArray runs = new AtomicIntegerArray(40 * 50);
        workers.forEach(40, outer -> workers.forEach(50, inner -> runs.incrementAndGet(outer * 50 + inner)));
        assertThat(IntStream.range(0, runs.length()).map(runs::get)).containsOnly(1);
    }

    @Test
    void callersCountAsBusyCores() {
        Workers workers = new Workers(2, true);
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        workers.forEach(
                1,
                first -> CompletableFuture.runAsync(() -> workers.forEach(50, second -> {
                            threads.add(Thread.currentThread());
                            LockSupport.parkNanos(100_000);
                        }))
                        .join());
        assertThat(threads).hasSize(1);
    }

    @Test
    void aFailureIsThrownOnlyAfterRunningTasksHaveEnded() {
        CountDownLatch started = new CountDownLatch(1);
        AtomicBoolean ended = new AtomicBoolean();
        Thread caller = Thread.currentThread();
        assertThatThrownBy(() -> new Workers(2).forEach(2, index -> {
                    if (Thread.currentThread().equals(caller)) {
                        while (started.getCount() > 0) {
                            Thread.onSpinWait();
                        }
                        throw new IllegalStateException("first");
                    }
                    started.countDown();
                    while (caller.getState() != Thread.State.WAITING) {
                        Thread.onSpinWait();
                    }
                    ended.set(true);
                }))
                .hasMessage("first");
        assertThat(ended).isTrue();
    }
}
