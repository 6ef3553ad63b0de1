package io.tarn.bench.measure;

/** One system's side of a case. */
public interface Job {
    /** Does one repetition, of which it hands the meter only the part to be timed. Throws if the result is wrong. */
    Sample run(Meter meter);
}
