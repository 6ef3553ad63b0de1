package io.tarn.bench.measure;

import java.time.Duration;
import java.util.List;

/**
 * How often jobs are repeated. They take turns, and each drops out when it has had its repetitions or its time.
 *
 * @param warmUp the most time that each job may take to warm up
 * @param budget the time after which a job is not repeated again, once it has had {@code minRepeats}
 */
public record Schedule(Duration warmUp, int minRepeats, int maxRepeats, Duration budget) {
    /** For a workload that has run before, on another shape or size, and so has most of its code compiled. */
    public Schedule withHalfTheWarmUp() {
        return new Schedule(warmUp.dividedBy(2), minRepeats, maxRepeats, budget);
    }

    public void warmUp(List<Series> contenders) {
        contenders.forEach(series -> series.warmUp(warmUp));
    }

    public void measure(List<Series> contenders) {
        for (int round = 0; round < maxRepeats; round++) {
            contenders.stream().filter(this::needsMore).forEach(Series::repeat);
        }
    }

    private boolean needsMore(Series series) {
        int done = series.samples().size();
        return done < minRepeats || (done < maxRepeats && Sample.totalNanos(series.samples()) < budget.toNanos());
    }
}
