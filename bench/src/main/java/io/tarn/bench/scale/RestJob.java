package io.tarn.bench.scale;

import io.tarn.bench.scale.Dimension.Subject;
import io.tarn.catalog.Catalog;
import io.tarn.data.BatchBuilder;
import io.tarn.table.Split;
import io.tarn.table.Table;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.paimon.PagedList;
import org.apache.paimon.Snapshot;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;

/** The same job for both systems' REST clients, which load the table each time and must give the expected count. */
record RestJob(String title, long expected, Callable<Long> tarn, Callable<Long> paimon) {

    /** Only the last changes the table. */
    static List<RestJob> on(Subject subject, Catalog tarn, org.apache.paimon.catalog.Catalog paimon) {
        Identifier id =
                Identifier.create(subject.name().database(), subject.name().table());
        return List.of(
                new RestJob(
                        "Load the table",
                        subject.columns(),
                        () -> (long)
                                tarn.table(subject.name()).schema().columns().size(),
                        () -> (long) paimon.getTable(id).rowType().getFieldCount()),
                new RestJob(
                        "Plan a scan",
                        subject.rows(),
                        () -> tarn.table(subject.name()).newScan().plan().stream()
                                .mapToLong(Split::rowCount)
                                .sum(),
                        () -> paimon.getTable(id).newReadBuilder().newScan().plan().splits().stream()
                                .mapToLong(split -> split.rowCount())
                                .sum()),
                new RestJob(
                        "List partitions",
                        subject.partitions(),
                        () -> (long) tarn.listPartitions(subject.name()).size(),
                        () -> (long) paimon.listPartitions(id).size()),
                new RestJob(
                        "List snapshots",
                        subject.snapshots(),
                        () -> (long) tarn.listSnapshots(subject.name()).size(),
                        () -> countSnapshots(paimon, id)),
                new RestJob(
                        "Commit a row",
                        1,
                        () -> commit(tarn.table(subject.name()), subject),
                        () -> commit(paimon.getTable(id), subject)));
    }

    private static long countSnapshots(org.apache.paimon.catalog.Catalog paimon, Identifier id) throws Exception {
        long count = 0;
        String token = null;
        do {
            PagedList<Snapshot> page = paimon.listSnapshotsPaged(id, null, token);
            count += page.getElements().size();
            token = page.getNextPageToken();
        } while (token != null);
        return count;
    }

    /** Returns by how many rows the table grew. */
    private static long commit(Table table, Subject subject) {
        long before = table.latestSnapshot().orElseThrow().totalRecordCount();
        table.write(new BatchBuilder(table.schema().columns())
                .add(Dimension.row(subject.columns(), 0, before))
                .build());
        return table.latestSnapshot().orElseThrow().totalRecordCount() - before;
    }

    private static long commit(org.apache.paimon.table.Table table, Subject subject) throws Exception {
        long before = table.latestSnapshot().orElseThrow().totalRecordCount();
        BatchWriteBuilder builder = table.newBatchWriteBuilder();
        try (BatchTableWrite writer = builder.newWrite();
                BatchTableCommit commit = builder.newCommit()) {
            writer.write(GenericRow.of(Dimension.row(subject.columns(), 0, before)));
            commit.commit(writer.prepareCommit());
        }
        return table.latestSnapshot().orElseThrow().totalRecordCount() - before;
    }
}
