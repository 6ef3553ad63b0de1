package io.tarn.bench.paimon;

import io.tarn.bench.engine.Histories;
import io.tarn.bench.engine.Unchecked;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.paimon.options.ExpireConfig;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.table.source.Split;
import org.apache.paimon.table.system.SnapshotsTable;

/** Paimon's time travel, system table and expiry. */
final class PaimonHistories implements Histories {
    @Override
    public long planAt(Path warehouse, long timeMillis) {
        return Unchecked.call(() -> PaimonTables.open(warehouse))
                .copy(Map.of("scan.timestamp-millis", Long.toString(timeMillis)))
                .newReadBuilder()
                .newScan()
                .plan()
                .splits()
                .stream()
                .mapToLong(Split::rowCount)
                .sum();
    }

    @Override
    public long list(Path warehouse) {
        AtomicLong rows = new AtomicLong();
        Unchecked.run(() -> {
            ReadBuilder read = new SnapshotsTable(PaimonTables.open(warehouse)).newReadBuilder();
            read.newRead().createReader(read.newScan().plan()).forEachRemaining(row -> rows.incrementAndGet());
        });
        return rows.get();
    }

    @Override
    public long expire(Path warehouse) {
        ExpireConfig allButOne = ExpireConfig.builder()
                .snapshotRetainMin(1)
                .snapshotRetainMax(1)
                .snapshotMaxDeletes(Integer.MAX_VALUE)
                .build();
        return Unchecked.call(() -> PaimonTables.open(warehouse))
                .newExpireSnapshots()
                .config(allButOne)
                .expire();
    }
}
