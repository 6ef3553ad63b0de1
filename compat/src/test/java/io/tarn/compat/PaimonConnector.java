package io.tarn.compat;

import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.crosspartition.GlobalIndexAssigner;
import org.apache.paimon.crosspartition.IndexBootstrap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableWrite;

/** Paimon with the routing that its Flink and Spark connectors add for cross-partition and postponed tables. */
record PaimonConnector(PaimonEngine plain, Path scratch) implements Engine {
    @Override
    public void create(TableName name, TableDefinition definition) throws Exception {
        plain.create(name, definition);
    }

    @Override
    public void write(TableName name, List<Change> changes) throws Exception {
        FileStoreTable table = plain.table(name);
        List<InternalRow> rows = changes.stream()
                .map(change -> PaimonEngine.rowOf(table, change))
                .toList();
        switch (table.bucketMode()) {
            case KEY_DYNAMIC -> plain.commit(table.newBatchWriteBuilder(), write -> upsert(table, write, rows));
            case POSTPONE_MODE ->
                plain.commit(withBuckets(table).newBatchWriteBuilder(), write -> {
                    for (InternalRow row : rows) {
                        write.write(row);
                    }
                });
            default -> plain.write(name, changes);
        }
    }

    /** Through the global index of keys. */
    private void upsert(FileStoreTable table, BatchTableWrite write, List<InternalRow> rows) throws Exception {
        try (IOManager disk = IOManager.create(scratch.toString());
                GlobalIndexAssigner assigner = new GlobalIndexAssigner(table);
                RecordReader<InternalRow> keys = new IndexBootstrap(table).bootstrap(1, 0)) {
            assigner.open(0, null, disk, 1, 0, (row, bucket) -> {
                try {
                    write.write(row, bucket);
                } catch (Exception e) {
                    throw new AssertionError(e);
                }
            });
            for (var found = keys.toCloseableIterator(); found.hasNext(); ) {
                assigner.bootstrapKey(found.next());
            }
            assigner.endBoostrap(false);
            for (InternalRow row : rows) {
                assigner.processInput(row);
            }
        }
    }

    /** A postponed table as the jobs that place its rows see it. All its partitions must have the default count. */
    private static FileStoreTable withBuckets(FileStoreTable table) {
        Map<String, String> options = new HashMap<>(table.options());
        options.put("bucket", options.get("postpone.default-bucket-num"));
        return table.copy(table.schema().copy(options));
    }

    @Override
    public void overwrite(TableName name, List<List<Object>> rows) throws Exception {
        plain.overwrite(name, rows);
    }

    @Override
    public void compact(TableName name) throws Exception {
        FileStoreTable table = plain.table(name);
        plain.compact(table.bucketMode() == BucketMode.POSTPONE_MODE ? withBuckets(table) : table);
    }

    @Override
    public List<List<Object>> read(TableName name, Predicate filter) throws Exception {
        return plain.read(name, filter);
    }

    @Override
    public String toString() {
        return plain.toString();
    }
}
