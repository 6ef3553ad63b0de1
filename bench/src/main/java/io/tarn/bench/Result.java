package io.tarn.bench;

import io.tarn.bench.data.Size;
import io.tarn.bench.measure.Sample;
import io.tarn.bench.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** The samples of one workload on one shape and size, by the name of each system that was timed. */
record Result(Workload workload, String shape, Size size, Map<String, List<Sample>> samples) {
    static final String PAIMON = "Paimon";
    static final String TARN = "Tarn";
    static final String DUCKDB = "DuckDB";

    Optional<Sample> median(String system) {
        return Optional.ofNullable(samples.get(system)).map(Sample::medianOf);
    }

    /** Paimon's median over Tarn's, if both have one. */
    Optional<Double> ratio(ToLongFunction<Sample> quantity) {
        return median(TARN)
                .filter(tarn -> quantity.applyAsLong(tarn) > 0)
                .flatMap(tarn -> median(PAIMON)
                        .map(paimon -> (double) quantity.applyAsLong(paimon) / quantity.applyAsLong(tarn)));
    }
}
