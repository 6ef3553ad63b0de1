package io.tarn.bench.measure;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The repetitions of one job. */
public final class Series {
    /** Long enough for a hot method to reach the compiler, and for its work to show. */
    private static final long WINDOW_NANOS = 300_000_000;

    private final String name;
    private final Job job;
    private final Meter meter = new Meter(true);
    private final List<Sample> samples = new ArrayList<>();

    public Series(String name, Job job) {
        this.name = name;
        this.job = job;
    }

    public String name() {
        return name;
    }

    public List<Sample> samples() {
        return samples;
    }

    Meter meter() {
        return meter;
    }

    void repeat() {
        samples.add(job.run(meter));
    }

    /**
     * Repeats the job until the JIT compiler falls quiet or the time is up. A long repetition during which the compiler
     * was quiet was warm from its start, and so counts.
     */
    void warmUp(Duration limit) {
        for (long spentNanos = 0; spentNanos < limit.toNanos(); ) {
            List<Sample> window = new ArrayList<>(List.of(job.run(meter)));
            while (Sample.totalNanos(window) < WINDOW_NANOS) {
                window.add(job.run(Meter.UNCOUNTED));
            }
            if (Sample.areWarm(window)) {
                if (window.size() == 1) {
                    samples.addAll(window);
                }
                return;
            }
            meter.forgetSpans();
            spentNanos += Sample.totalNanos(window);
        }
    }
}
