package io.tarn.bench.tarn;

import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Histories;
import io.tarn.operation.Upkeep;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.table.Table;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;

/** Tarn's time travel, system table and expiry. */
record TarnHistories(BiFunction<Path, String, Table> open) implements Histories {
    @Override
    public long planAt(Path warehouse, long timeMillis) {
        return open
                .apply(warehouse, Engine.TABLE)
                .withOptions(Map.of("scan.timestamp-millis", Long.toString(timeMillis)))
                .newScan()
                .plan()
                .stream()
                .mapToLong(Split::rowCount)
                .sum();
    }

    @Override
    public long list(Path warehouse) {
        Scan scan = open.apply(warehouse, Engine.TABLE + "$snapshots").newScan();
        AtomicLong rows = new AtomicLong();
        scan.plan().forEach(split -> scan.read(split).drainTo(batch -> rows.addAndGet(batch.rowCount())));
        return rows.get();
    }

    @Override
    public long expire(Path warehouse) {
        Table table = open.apply(warehouse, Engine.TABLE)
                .withOptions(Map.of(
                        "snapshot.num-retained.min", "1",
                        "snapshot.num-retained.max", "1",
                        "snapshot.expire.limit", Integer.toString(Integer.MAX_VALUE)));
        return Upkeep.of(table).expireSnapshots().snapshotIds().size();
    }
}
