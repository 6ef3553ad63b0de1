package io.tarn.bench.measure;

import java.util.List;
import java.util.function.ToLongFunction;

/**
 * One repetition, or the medians of several.
 *
 * @param compileNanos what the JIT compiler took of the CPU time; not known for a process
 * @param peakBytes the growth of the heap, garbage included; for a process, its resident memory
 * @param writtenBytes what it added on disk: data, manifests and indexes
 * @param fileCount the data files that a scan reads afterwards, if it wrote a table
 */
public record Sample(
        long wallNanos, long cpuNanos, long compileNanos, long peakBytes, long writtenBytes, long fileCount) {
    /** The compiler never quite stops, but times have levelled off well before it works only this share of the time. */
    private static final double WARM_SHARE = 0.2;

    /** Whether the JIT compiler was all but idle during these repetitions. */
    public static boolean areWarm(List<Sample> samples) {
        return samples.stream().mapToLong(Sample::compileNanos).sum() < WARM_SHARE * totalNanos(samples);
    }

    static long totalNanos(List<Sample> samples) {
        return samples.stream().mapToLong(sample -> sample.wallNanos).sum();
    }

    public Sample withOutput(long bytes, long files) {
        return new Sample(wallNanos, cpuNanos, compileNanos, peakBytes, bytes, files);
    }

    public static Sample medianOf(List<Sample> samples) {
        return new Sample(
                median(samples, Sample::wallNanos),
                median(samples, Sample::cpuNanos),
                median(samples, Sample::compileNanos),
                median(samples, Sample::peakBytes),
                median(samples, Sample::writtenBytes),
                median(samples, Sample::fileCount));
    }

    private static long median(List<Sample> samples, ToLongFunction<Sample> quantity) {
        long[] sorted = samples.stream().mapToLong(quantity).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
