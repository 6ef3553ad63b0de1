package io.tarn.bench.workload;

import io.tarn.bench.data.Checksum;
import io.tarn.bench.data.Range;
import io.tarn.bench.engine.DuckDb;
import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Query;
import io.tarn.bench.measure.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Scans, filters and merge-on-read. Every repetition's sums are checked. */
final class Reads {
    static final List<Workload> ALL = List.of(
            new Workload("merge-all", "Merge-on-read of 5 runs, all columns", 3, bench -> merge(bench, all(bench))),
            new Workload("merge-two", "Merge-on-read of 5 runs, two columns", 4, bench -> merge(bench, two(bench))),
            new Workload("vectors-scan", "Scan with deletion vectors", 2, Reads::scanWithVectors),
            new Workload("scan-all", "Scan, all columns", 2, bench -> scan(bench, all(bench))),
            new Workload(
                    "scan-two",
                    "Scan, two columns, one thread",
                    3,
                    bench -> scan(bench, two(bench).onOneThread())),
            new Workload(
                    "scan-paimon",
                    "Scan of Paimon's files",
                    1.7,
                    bench -> scan(bench, all(bench), engine -> bench.rig().paimon())),
            new Workload(
                    "filter-range",
                    "Filter: a date range",
                    2.5,
                    bench -> scan(bench, all(bench).where(bench.data().dateRange()))),
            new Workload(
                    "filter-value",
                    "Filter: one unsorted value, one thread",
                    4,
                    bench -> scan(
                            bench,
                            all(bench).where(bench.data().searchedValue()).onOneThread())));

    private Reads() {}

    private static Query all(Workbench bench) {
        return Query.of(bench.allColumns());
    }

    private static Query two(Workbench bench) {
        return Query.of(bench.shape().twoColumns());
    }

    private static Workload.Trial merge(Workbench bench, Query query) {
        Checksum expected = bench.data().sumsAfter(Tables.UPSERTS_IN_FIVE_RUNS, query.columns());
        return engine -> read(engine, bench.table(engine, Tables.FIVE_RUNS), query, expected);
    }

    private static Workload.Trial scanWithVectors(Workbench bench) {
        Checksum expected = Tables.UPSERTED_WITH_VECTORS.expected().apply(bench);
        return engine -> read(engine, bench.table(engine, Tables.UPSERTED_WITH_VECTORS), all(bench), expected);
    }

    private static Workload.Trial scan(Workbench bench, Query query) {
        return scan(bench, query, UnaryOperator.identity());
    }

    /** Reads the append table that {@code writer} names for each engine. DuckDB reads the files that Tarn does. */
    private static Workload.Trial scan(Workbench bench, Query query, UnaryOperator<Engine> writer) {
        Range filter = query.filter();
        Checksum expected = filter == null
                ? bench.data().sumsAfter(0, query.columns())
                : bench.data().sumsWithin(filter);
        return new Workload.Trial() {
            @Override
            public Job job(Engine engine) {
                return read(engine, bench.table(writer.apply(engine), Tables.APPENDED), query, expected);
            }

            @Override
            public Optional<Job> reference() {
                List<Path> files = Directories.parquetFiles(
                        bench.table(writer.apply(bench.rig().tarn()), Tables.APPENDED));
                DuckDb duckDb = bench.rig().duckDb();
                return Optional.of(meter -> meter.time(() -> WrongResult.check(
                        "DuckDB's count",
                        expected.rowCount(),
                        duckDb.scan(files, bench.shape().type(), query))));
            }
        };
    }

    static Job read(Engine engine, Path warehouse, Query query, Checksum expected) {
        String what = engine.name() + "'s read";
        return meter -> meter.time(() -> WrongResult.check(what, expected, engine.read(warehouse, query)));
    }
}
