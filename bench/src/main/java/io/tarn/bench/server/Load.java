package io.tarn.bench.server;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.LongStream;

/** The latencies of clients that each repeat an action as fast as they can. */
final class Load {
    private final long[] sortedNanos;
    private final double seconds;

    private Load(long[] sortedNanos, double seconds) {
        this.sortedNanos = sortedNanos;
        this.seconds = seconds;
    }

    static Load run(List<Runnable> clients, Duration time) {
        ExecutorService threads = Executors.newFixedThreadPool(clients.size());
        long start = System.nanoTime();
        try {
            List<CompletableFuture<long[]>> runs = clients.stream()
                    .map(client -> CompletableFuture.supplyAsync(() -> repeat(client, start + time.toNanos()), threads))
                    .toList();
            List<long[]> latencies = runs.stream().map(CompletableFuture::join).toList();
            double seconds = (System.nanoTime() - start) / 1e9;
            return new Load(
                    latencies.stream().flatMapToLong(Arrays::stream).sorted().toArray(), seconds);
        } finally {
            threads.shutdownNow();
        }
    }

    private static long[] repeat(Runnable action, long endNanos) {
        LongStream.Builder latencies = LongStream.builder();
        for (long before = System.nanoTime(); before - endNanos < 0; ) {
            action.run();
            long after = System.nanoTime();
            latencies.add(after - before);
            before = after;
        }
        return latencies.build().toArray();
    }

    int count() {
        return sortedNanos.length;
    }

    double perSecond() {
        return count() / seconds;
    }

    double millisAt(double quantile) {
        return sortedNanos[(int) (quantile * (count() - 1))] / 1e6;
    }
}
