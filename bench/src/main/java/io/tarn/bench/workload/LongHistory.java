package io.tarn.bench.workload;

import static io.tarn.bench.workload.Workload.Scope.ONCE;
import static java.util.Objects.requireNonNull;

import io.tarn.Tarn;
import io.tarn.bench.data.Change;
import io.tarn.bench.data.Checksum;
import io.tarn.bench.data.Size;
import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Query;
import io.tarn.bench.engine.Unchecked;
import io.tarn.bench.measure.Sample;
import io.tarn.catalog.Catalog;
import io.tarn.snapshot.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A table with a primary key that keeps 10,000 snapshots, on the memory file system. Tarn makes it, and both systems use
 * it. The target is only to be no slower.
 */
final class LongHistory {
    private static final int SNAPSHOTS = 10_000;
    private static final int ROWS_PER_COMMIT = 10;

    static final List<Workload> ALL = List.of(
            new Workload("history-scan", "10,000 snapshots: scan the latest", 1, ONCE, LongHistory::scan),
            new Workload("history-travel", "10,000 snapshots: plan at a time", 1, ONCE, LongHistory::travel),
            new Workload("history-list", "10,000 snapshots: list them", 1, ONCE, LongHistory::list),
            new Workload("history-expire", "10,000 snapshots: expire them", 1, ONCE, LongHistory::expire));

    /** {@code middle} is a snapshot with no later one in its millisecond. */
    private record Made(Path warehouse, Checksum sums, Snapshot middle, Snapshot latest) {}

    private LongHistory() {}

    private static Workload.Trial scan(Workbench bench) {
        Made table = table(bench);
        return engine -> Reads.read(engine, table.warehouse(), Query.of(bench.allColumns()), table.sums());
    }

    private static Workload.Trial travel(Workbench bench) {
        Made table = table(bench);
        return engine -> meter -> meter.time(() -> WrongResult.check(
                engine.name() + "'s count of rows",
                table.middle().totalRecordCount(),
                engine.histories().planAt(table.warehouse(), table.middle().timeMillis())));
    }

    private static Workload.Trial list(Workbench bench) {
        Made table = table(bench);
        return engine -> meter -> meter.time(() -> WrongResult.check(
                engine.name() + "'s count of snapshots",
                table.latest().id(),
                engine.histories().list(table.warehouse())));
    }

    private static Workload.Trial expire(Workbench bench) {
        Made table = table(bench);
        return engine -> meter -> {
            Path copy = Directories.createIn(bench.rig().memory());
            bench.onClose(() -> Directories.delete(copy));
            Directories.copy(table.warehouse(), copy);
            Sample sample = meter.time(() -> WrongResult.check(
                    engine.name() + "'s count of expired snapshots",
                    table.latest().id() - 1,
                    engine.histories().expire(copy)));
            WrongResult.check(
                    "What " + engine.name() + " left",
                    table.sums(),
                    bench.rig().readerOf(engine).read(copy, Query.of(bench.allColumns())));
            return sample;
        };
    }

    private static Made table(Workbench bench) {
        return bench.shared(Made.class, () -> {
            Path warehouse = Directories.createIn(bench.rig().memory());
            bench.onClose(() -> Directories.delete(warehouse));
            Engine tarn = bench.rig().tarn();
            tarn.create(warehouse, Tables.keyed(bench.shape(), 1).withOption("snapshot.num-retained.min", "1000000"));
            int snapshots = bench.size() == Size.TINY ? 20 : SNAPSHOTS;
            List<Change> changes = bench.data().trickle(ROWS_PER_COMMIT, snapshots);
            int done = 0;
            Snapshot middle = null;
            for (long last = 0; last < snapshots; done += snapshots / 20) {
                tarn.writer(changes.subList(done, done + snapshots / 20), Map.of())
                        .accept(warehouse);
                last = latest(warehouse).id();
                if (middle == null && last >= snapshots / 2) {
                    middle = latest(warehouse);
                    Unchecked.run(() -> Thread.sleep(2));
                }
            }
            return new Made(
                    warehouse,
                    SmallCommits.sums(bench, changes.subList(0, done)),
                    requireNonNull(middle),
                    latest(warehouse));
        });
    }

    private static Snapshot latest(Path warehouse) {
        try (Catalog catalog = Tarn.catalog(Map.of("warehouse", warehouse.toString()))) {
            return catalog.table(Engine.DATABASE + "." + Engine.TABLE)
                    .latestSnapshot()
                    .orElseThrow();
        }
    }
}
