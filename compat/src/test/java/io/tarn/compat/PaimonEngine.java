package io.tarn.compat;

import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.types.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.append.AppendCompactCoordinator;
import org.apache.paimon.append.AppendCompactTask;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.index.HashBucketAssigner;
import org.apache.paimon.manifest.BucketEntry;
import org.apache.paimon.operation.BaseAppendFileStoreWrite;
import org.apache.paimon.options.ExpireConfig;
import org.apache.paimon.options.Options;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.RowPartitionKeyExtractor;
import org.apache.paimon.table.sink.TableWrite;
import org.apache.paimon.table.source.ReadBuilder;

/** Paimon, through its public classes and without its cache. {@link OldPaimon} runs this same code on release 1.3. */
public final class PaimonEngine implements Engine {
    private static final String USER = "compat";

    private final Catalog catalog;
    private final Path scratch;

    public PaimonEngine(Path warehouse) throws Exception {
        this(warehouse, Map.of());
    }

    public PaimonEngine(Path warehouse, Map<String, String> catalogOptions) throws Exception {
        Options options = Options.fromMap(catalogOptions);
        options.set("warehouse", catalogOptions.getOrDefault("warehouse", warehouse.toString()));
        options.set("cache-enabled", "false");
        catalog = CatalogFactory.createCatalog(CatalogContext.create(options), PaimonEngine.class.getClassLoader());
        catalog.createDatabase(TableName.DEFAULT_DATABASE, true);
        scratch = warehouse.resolve("scratch");
    }

    Catalog catalog() {
        return catalog;
    }

    FileStoreTable table(TableName name) throws Exception {
        return (FileStoreTable) anyTable(name);
    }

    /** It may be a system table. */
    org.apache.paimon.table.Table anyTable(TableName name) throws Exception {
        return catalog.getTable(identifier(name));
    }

    @Override
    public void create(TableName name, TableDefinition definition) throws Exception {
        Schema.Builder schema = Schema.newBuilder()
                .primaryKey(definition.primaryKey())
                .partitionKeys(definition.partitionKeys())
                .options(definition.options())
                .comment(definition.comment());
        for (Field column : definition.columns().fields()) {
            schema.column(column.name(), PaimonTypes.of(column.type()), column.description(), column.defaultValue());
        }
        catalog.createTable(identifier(name), schema.build(), false);
    }

    void alter(TableName name, SchemaChange... changes) throws Exception {
        catalog.alterTable(identifier(name), List.of(changes), false);
    }

    @Override
    public void write(TableName name, List<Change> changes) throws Exception {
        FileStoreTable table = table(name);
        commit(table.newBatchWriteBuilder(), write -> writeAll(table, write, changes));
    }

    @Override
    public void overwrite(TableName name, List<List<Object>> rows) throws Exception {
        FileStoreTable table = table(name);
        commit(table.newBatchWriteBuilder().withOverwrite(), write -> writeAll(table, write, Change.inserts(rows)));
    }

    @Override
    public void compact(TableName name) throws Exception {
        compact(table(name));
    }

    void compact(FileStoreTable table) throws Exception {
        if (table.bucketMode() == BucketMode.BUCKET_UNAWARE) {
            compactUnaware(table.copy(Map.of("compaction.min.file-num", "2")));
            return;
        }
        commit(table.newBatchWriteBuilder(), write -> {
            for (BucketEntry bucket : table.newSnapshotReader().bucketEntries()) {
                write.compact(bucket.partition(), bucket.bucket(), true);
            }
        });
    }

    void mergeManifests(TableName name) throws Exception {
        try (BatchTableCommit commit = table(name).newBatchWriteBuilder().newCommit()) {
            commit.compactManifests();
        }
    }

    /** Returns how many snapshots went. */
    int expireAllButLatest(TableName name) throws Exception {
        ExpireConfig config = ExpireConfig.builder()
                .snapshotRetainMin(1)
                .snapshotRetainMax(1)
                .snapshotMaxDeletes(Integer.MAX_VALUE)
                .build();
        return table(name).newExpireSnapshots().config(config).expire();
    }

    @Override
    public List<List<Object>> read(TableName name, Predicate filter) throws Exception {
        return read(anyTable(name), filter);
    }

    List<List<Object>> read(org.apache.paimon.table.Table table) throws Exception {
        return read(table, Predicate.and());
    }

    private static List<List<Object>> read(org.apache.paimon.table.Table table, Predicate filter) throws Exception {
        ReadBuilder scan = table.newReadBuilder();
        if (!filter.equals(Predicate.and())) {
            scan = scan.withFilter(PaimonValues.predicate(table.rowType(), filter));
        }
        List<List<Object>> rows = new ArrayList<>();
        try (RecordReader<InternalRow> reader =
                scan.newRead().executeFilter().createReader(scan.newScan().plan())) {
            reader.forEachRemaining(row -> rows.add(PaimonValues.fromRow(table.rowType(), row)));
        }
        return rows;
    }

    interface Work {
        void run(BatchTableWrite write) throws Exception;
    }

    void commit(BatchWriteBuilder builder, Work work) throws Exception {
        try (IOManager spill = IOManager.create(scratch.toString());
                BatchTableWrite write = builder.newWrite();
                BatchTableCommit commit = builder.newCommit()) {
            // Release 1.3 declares this method on the parent type only.
            TableWrite spilling = write;
            spilling.withIOManager(spill);
            work.run(write);
            commit.commit(write.prepareCommit());
        }
    }

    /** With dynamic buckets the caller assigns each row, from the table's hash index, as Paimon's connectors do. */
    private static void writeAll(FileStoreTable table, BatchTableWrite write, List<Change> changes) throws Exception {
        CoreOptions options = table.coreOptions();
        RowPartitionKeyExtractor keys = new RowPartitionKeyExtractor(table.schema());
        HashBucketAssigner assigner = new HashBucketAssigner(
                table.snapshotManager(),
                USER,
                table.store().newIndexFileHandler(),
                1,
                1,
                0,
                options.dynamicBucketTargetRowNum(),
                options.dynamicBucketMaxBuckets());
        for (Change change : changes) {
            InternalRow row = rowOf(table, change);
            switch (table.bucketMode()) {
                case HASH_DYNAMIC, KEY_DYNAMIC ->
                    write.write(
                            row,
                            assigner.assign(
                                    keys.partition(row),
                                    keys.trimmedPrimaryKey(row).hashCode()));
                default -> write.write(row);
            }
        }
    }

    static InternalRow rowOf(FileStoreTable table, Change change) {
        InternalRow row = PaimonValues.toRow(table.rowType(), change.row());
        row.setRowKind(org.apache.paimon.types.RowKind.valueOf(change.kind().name()));
        return row;
    }

    private static void compactUnaware(FileStoreTable table) throws Exception {
        if (table.latestSnapshot().isEmpty()) {
            return;
        }
        BaseAppendFileStoreWrite write =
                (BaseAppendFileStoreWrite) table.store().newWrite(USER);
        try (BatchTableCommit commit = table.newBatchWriteBuilder().newCommit()) {
            List<CommitMessage> messages = new ArrayList<>();
            for (AppendCompactTask task : new AppendCompactCoordinator(table, false).run()) {
                messages.add(task.doCompact(table, write));
            }
            commit.commit(messages);
        } finally {
            write.close();
        }
    }

    private static Identifier identifier(TableName name) {
        return Identifier.create(name.database(), name.table());
    }

    @Override
    public String toString() {
        return "Paimon";
    }
}
