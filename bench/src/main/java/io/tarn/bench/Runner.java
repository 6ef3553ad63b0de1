package io.tarn.bench;

import io.tarn.bench.data.Shape;
import io.tarn.bench.data.Size;
import io.tarn.bench.measure.Profile;
import io.tarn.bench.measure.Schedule;
import io.tarn.bench.measure.Series;
import io.tarn.bench.workload.Rig;
import io.tarn.bench.workload.Workbench;
import io.tarn.bench.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Runs workloads shape by shape, each small size first, so that it warms the JVM for the large. */
record Runner(Rig rig, Schedule schedule, boolean profiles, Report report) {
    void run(List<Workload> workloads, List<Shape> shapes, List<Size> sizes) {
        for (Shape shape : shapes) {
            for (Size size : sizes) {
                List<Workload> due = workloads.stream()
                        .filter(workload -> isDue(workload, shapes.indexOf(shape), sizes.indexOf(size)))
                        .toList();
                if (!due.isEmpty()) {
                    try (Workbench bench = new Workbench(rig, shape, size)) {
                        boolean isFirst = shapes.indexOf(shape) == 0 && sizes.indexOf(size) == 0;
                        due.forEach(workload ->
                                runCase(workload, bench, isFirst ? schedule : schedule.withHalfTheWarmUp()));
                    }
                }
            }
        }
    }

    private static boolean isDue(Workload workload, int shapeIndex, int sizeIndex) {
        return switch (workload.scope()) {
            case SHAPES_AND_SIZES -> true;
            case SHAPES -> sizeIndex == 0;
            case ONCE -> sizeIndex == 0 && shapeIndex == 0;
        };
    }

    private void runCase(Workload workload, Workbench bench, Schedule repeats) {
        try (Profile profile = profiles ? new Profile() : null) {
            List<Series> contenders = contenders(workload.setUp().apply(bench));
            repeats.warmUp(contenders);
            repeats.measure(contenders);
            report.add(new Result(
                    workload,
                    bench.shape().name(),
                    bench.size(),
                    contenders.stream().collect(Collectors.toMap(Series::name, Series::samples))));
            if (profile != null) {
                profile.print(contenders, System.err);
            }
        } catch (RuntimeException e) {
            // An interrupt removes the tables under the running case, which is no failure of either system.
            if (!rig.isClosed()) {
                report.addFailure(workload, bench.shape(), bench.size());
                e.printStackTrace(System.err);
            }
        }
    }

    private List<Series> contenders(Workload.Trial trial) {
        List<Series> contenders = new ArrayList<>();
        rig.timed().forEach(engine -> contenders.add(new Series(engine.name(), trial.job(engine))));
        if (contenders.size() > 1 && !profiles) {
            trial.reference().ifPresent(job -> contenders.add(new Series(Result.DUCKDB, job)));
        }
        return contenders;
    }
}
