package io.tarn.bench.workload;

import static io.tarn.bench.workload.Workload.NO_TARGET;
import static io.tarn.bench.workload.Workload.Scope.ONCE;
import static io.tarn.bench.workload.Workload.Scope.SHAPES;

import io.tarn.bench.data.Change;
import io.tarn.bench.data.Checksum;
import io.tarn.bench.data.Dataset;
import io.tarn.bench.data.Shape;
import io.tarn.schema.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Many small commits by one writer. The targets hold in memory, since only Tarn waits for the disk. */
final class SmallCommits {
    private static final int COMMITS = 500;
    private static final int ROWS_PER_COMMIT = 100;

    /** Paimon's writer never compacts an append table, so Tarn's is told not to. */
    private static final Recipe APPEND = recipe(Tables::append, Tables.NO_COMPACTION);

    private static final Recipe KEYED = recipe(shape -> Tables.keyed(shape, 1), Map.of());

    static final List<Workload> ALL = List.of(
            new Workload(
                    "commit-append", "500 commits, append, in memory", 2, SHAPES, bench -> inMemory(APPEND, bench)),
            new Workload(
                    "commit-key", "500 commits, primary key, in memory", 3, SHAPES, bench -> inMemory(KEYED, bench)),
            new Workload("disk-commit-append", "500 commits, append, on disk", NO_TARGET, ONCE, APPEND::timed),
            new Workload("disk-commit-key", "500 commits, primary key, on disk", NO_TARGET, ONCE, KEYED::timed));

    private SmallCommits() {}

    static Workload.Trial inMemory(Recipe recipe, Workbench bench) {
        return recipe.timedIn(bench, () -> Directories.createIn(bench.rig().memory()));
    }

    private static Recipe recipe(Function<Shape, TableDefinition> definition, Map<String, String> options) {
        return new Recipe(
                Recipe.emptyTable(definition),
                Recipe.writing(SmallCommits::changes, options),
                bench -> sums(bench, changes(bench.data())));
    }

    private static List<Change> changes(Dataset data) {
        return data.trickle(ROWS_PER_COMMIT, Math.min(COMMITS, data.rows().rowCount() / ROWS_PER_COMMIT));
    }

    static Checksum sums(Workbench bench, List<Change> changes) {
        return Checksum.total(
                bench.allColumns().size(),
                changes.stream()
                        .map(change -> Checksum.of(change.lanes().get(0).get(0)))
                        .toList());
    }
}
