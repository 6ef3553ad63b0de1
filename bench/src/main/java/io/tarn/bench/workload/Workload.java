package io.tarn.bench.workload;

import io.tarn.bench.engine.Engine;
import io.tarn.bench.measure.Job;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One row of the benchmark, measured for some shapes and sizes.
 *
 * @param target the least ratio of Paimon's time to Tarn's, or {@link #NO_TARGET}
 */
public record Workload(String name, String title, double target, Scope scope, Function<Workbench, Trial> setUp) {
    public static final double NO_TARGET = 0;

    /** The cases on which a workload depends. */
    public enum Scope {
        SHAPES_AND_SIZES,
        SHAPES,
        ONCE
    }

    /** A workload on one workbench. */
    public interface Trial {
        Job job(Engine engine);

        /** The same work by DuckDB, where it can do it. */
        default Optional<Job> reference() {
            return Optional.empty();
        }
    }

    Workload(String name, String title, double target, Function<Workbench, Trial> setUp) {
        this(name, title, target, Scope.SHAPES_AND_SIZES, setUp);
    }

    public static List<Workload> all() {
        return Stream.of(
                        Writes.ALL,
                        Reads.ALL,
                        OtherFormats.ALL,
                        TextFormats.ALL,
                        Merges.ALL,
                        KeyLookups.ALL,
                        SmallCommits.ALL,
                        RacingCommits.ALL,
                        Planning.ALL,
                        LongHistory.ALL,
                        Processes.ALL)
                .flatMap(List::stream)
                .toList();
    }
}
