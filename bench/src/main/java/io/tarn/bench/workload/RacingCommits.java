package io.tarn.bench.workload;

import io.tarn.bench.data.Change;
import io.tarn.bench.data.Shape;
import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Threads;
import io.tarn.schema.TableDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Small commits to one table by four writers at once, each with a catalog of its own. Neither system compacts, since
 * Paimon's writers fail when their compactions meet.
 */
final class RacingCommits {
    private static final int WRITERS = 4;
    private static final int COMMITS = 1000;
    private static final int ROWS_PER_COMMIT = 10;

    /** Paimon gives up after ten lost races unless told otherwise. */
    private static final Map<String, String> OPTIONS = Map.of("write-only", "true", "commit.max-retries", "1000");

    static final List<Workload> ALL = List.of(
            workload("race-append", "1000 commits by 4 writers, append, in memory", Tables::append),
            workload("race-key", "1000 commits by 4 writers, primary key, in memory", shape -> Tables.keyed(shape, 1)),
            workload(
                    "race-dynamic",
                    "1000 commits by 4 writers, dynamic buckets, in memory",
                    shape -> Tables.keyed(shape, -1)));

    private RacingCommits() {}

    private static Workload workload(String name, String title, Function<Shape, TableDefinition> definition) {
        Recipe recipe = new Recipe(
                Recipe.emptyTable(definition),
                bench -> engine -> race(engine, changes(bench)),
                bench -> SmallCommits.sums(bench, changes(bench)));
        return new Workload(name, title, 2, Workload.Scope.ONCE, bench -> SmallCommits.inMemory(recipe, bench));
    }

    private static Recipe.Step race(Engine engine, List<Change> changes) {
        int each = changes.size() / WRITERS;
        List<Consumer<Path>> writers = IntStream.range(0, WRITERS)
                .mapToObj(i -> engine.writer(changes.subList(i * each, (i + 1) * each), OPTIONS))
                .toList();
        return Recipe.inProcess(warehouse -> Threads.map(WRITERS, WRITERS, i -> {
            writers.get(i).accept(warehouse);
            return true;
        }));
    }

    private static List<Change> changes(Workbench bench) {
        int count = Math.min(COMMITS, bench.data().rows().rowCount() / ROWS_PER_COMMIT);
        return bench.data().trickle(ROWS_PER_COMMIT, count / WRITERS * WRITERS);
    }
}
