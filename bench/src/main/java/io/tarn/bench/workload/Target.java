package io.tarn.bench.workload;

import io.tarn.bench.measure.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** The least ratio of Paimon's figure to Tarn's, for the geometric mean over all cases of some workloads. */
public record Target(String title, List<Workload> workloads, ToLongFunction<Sample> quantity, double ratio) {
    private static final double LEAST_FOR_A_SHAPE = 1.5;

    public static List<Target> all() {
        List<Target> targets = new ArrayList<>();
        for (Workload workload : Workload.all()) {
            targets.add(new Target(workload.title(), List.of(workload), Sample::wallNanos, workload.target()));
        }
        targets.add(new Target("Whole processes, on average", Processes.COMMANDS, Sample::wallNanos, 3));
        for (Workload workload : List.of(Writes.APPEND, Writes.LOAD, Writes.COMPACT)) {
            targets.add(new Target("Bytes on disk: " + workload.name(), List.of(workload), Sample::writtenBytes, 1));
        }
        return targets;
    }

    public boolean isMetBy(double mean, double worstShape) {
        return mean >= ratio && worstShape >= Math.min(ratio, LEAST_FOR_A_SHAPE);
    }
}
