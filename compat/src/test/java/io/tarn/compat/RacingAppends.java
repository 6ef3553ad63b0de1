package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Several engines append to one table at the same time. */
final class RacingAppends {
    /** By each engine, whose keys follow those of the one before. */
    static final int COMMITS = Integer.getInteger("tarn.commits", 25);

    private RacingAppends() {}

    /** Checks that every engine then reads every row once. A row's first column is its key. */
    static void check(TableName name, List<Engine> engines, IntFunction<List<Object>> row) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(engines.size());
        try {
            // They start each commit together, or the quicker would be done before the other began.
            CyclicBarrier together = new CyclicBarrier(engines.size());
            List<Future<?>> writers = new ArrayList<>();
            for (Engine engine : engines) {
                int first = writers.size() * COMMITS;
                writers.add(threads.submit(() -> {
                    for (int i = 0; i < COMMITS; i++) {
                        together.await(2, TimeUnit.MINUTES);
                        engine.write(name, Change.inserts(List.of(row.apply(first + i))));
                    }
                    return null;
                }));
            }
            for (Future<?> writer : writers) {
                writer.get();
            }
        } finally {
            threads.shutdownNow();
        }
        for (Engine engine : engines) {
            assertThat(engine.read(name))
                    .map(found -> (Integer) found.get(0))
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.range(0, engines.size() * COMMITS).boxed().toList());
        }
    }
}
