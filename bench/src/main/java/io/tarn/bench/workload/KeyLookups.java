package io.tarn.bench.workload;

import io.tarn.bench.data.Checksum;
import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Lookups;
import io.tarn.bench.measure.Job;
import io.tarn.data.Batch;
import java.util.List;
import java.util.function.Supplier;

/** Lookups of random keys in five runs. */
final class KeyLookups {
    private static final int COLD_KEYS = 10;
    private static final int WARM_KEYS = 20_000;

    static final List<Workload> ALL = List.of(
            new Workload("lookup-cold", "10 lookups by key, each cold", 4, bench -> engine -> {
                Supplier<Checksum> lookUp =
                        engine.lookups().cold(bench.table(engine, Tables.FIVE_RUNS), keys(bench, COLD_KEYS));
                return checked(bench, engine, COLD_KEYS, lookUp);
            }),
            new Workload("lookup-warm", "20,000 lookups by key, warm", 1, bench -> engine -> {
                Lookups.Session session =
                        engine.lookups().warm(bench.table(engine, Tables.FIVE_RUNS), keys(bench, WARM_KEYS));
                bench.onClose(session::close);
                session.lookUpAll();
                return checked(bench, engine, WARM_KEYS, session::lookUpAll);
            }));

    private KeyLookups() {}

    private static Batch keys(Workbench bench, int count) {
        int[] rows = bench.data().randomRows(count);
        return bench.data()
                .rows()
                .select(bench.shape().type().indexesOf(bench.shape().key()))
                .take(rows, 0, rows.length, null);
    }

    private static Job checked(Workbench bench, Engine engine, int count, Supplier<Checksum> lookUp) {
        Checksum expected = bench.data()
                .sumsAfter(
                        Tables.UPSERTS_IN_FIVE_RUNS,
                        bench.allColumns(),
                        bench.data().randomRows(count));
        return meter -> meter.time(() -> WrongResult.check(engine.name() + "'s lookups", expected, lookUp.get()));
    }
}
