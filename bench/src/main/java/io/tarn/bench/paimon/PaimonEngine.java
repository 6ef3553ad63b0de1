package io.tarn.bench.paimon;

import io.tarn.bench.data.Change;
import io.tarn.bench.data.Checksum;
import io.tarn.bench.data.Range;
import io.tarn.bench.engine.Commands;
import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Histories;
import io.tarn.bench.engine.Launcher;
import io.tarn.bench.engine.Lookups;
import io.tarn.bench.engine.Query;
import io.tarn.bench.engine.TextFiles;
import io.tarn.bench.engine.Threads;
import io.tarn.bench.engine.Unchecked;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.schema.TableDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.index.BucketAssigner;
import org.apache.paimon.index.HashBucketAssigner;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.RowPartitionKeyExtractor;
import org.apache.paimon.table.sink.StreamTableCommit;
import org.apache.paimon.table.sink.StreamTableWrite;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.table.source.Split;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** Paimon through its Java API. */
public final class PaimonEngine implements Engine {
    private final Commands commands;

    public PaimonEngine(Launcher launcher) {
        this.commands = new PaimonCommands(launcher);
    }

    @Override
    public String name() {
        return "Paimon";
    }

    @Override
    public void create(Path warehouse, TableDefinition definition) {
        Unchecked.run(() -> PaimonTables.createIfMissing(warehouse, PaimonTypes.schema(definition)));
    }

    @Override
    public Consumer<Path> writer(List<Change> changes, Map<String, String> options) {
        int lanes = changes.get(0).lanes().size();
        List<List<List<RowPage>>> pages =
                changes.stream().map(PaimonEngine::toPages).toList();
        return warehouse -> Unchecked.run(() -> {
            FileStoreTable table = (changes.size() > 1
                            ? PaimonTables.openCached(warehouse)
                            : PaimonTables.open(warehouse))
                    .copy(options);
            if (table.bucketMode() == BucketMode.HASH_DYNAMIC) {
                List<PaimonWriters.Work> commits = pages.stream()
                        .map(change -> assignAndWrite(table, change))
                        .toList();
                PaimonWriters.commit(warehouse, table, Threads.CORES, commits);
            } else {
                PaimonWriters.commit(
                        warehouse,
                        table,
                        lanes,
                        pages.stream().map(change -> write(table, change)).toList());
            }
        });
    }

    private static List<List<RowPage>> toPages(Change change) {
        return change.lanes().stream()
                .map(batches -> batches.parallelStream().map(RowPage::new).toList())
                .toList();
    }

    private static PaimonWriters.Work write(FileStoreTable table, List<List<RowPage>> change) {
        boolean isAppend = table.primaryKeys().isEmpty();
        return (writer, lane) -> {
            for (RowPage page : change.get(lane)) {
                if (isAppend && table.partitionKeys().isEmpty()) {
                    writer.writeBundle(BinaryRow.EMPTY_ROW, 0, page);
                } else {
                    for (InternalRow row : page) {
                        writer.write(row, isAppend ? 0 : lane);
                    }
                }
            }
        };
    }

    /** Tarn routes rows to dynamic buckets while timed, so here too each core hashes every key and keeps its share. */
    private static PaimonWriters.Work assignAndWrite(FileStoreTable table, List<List<RowPage>> change) {
        return (StreamTableWrite writer, int lane) -> {
            int lanes = Threads.CORES;
            RowPartitionKeyExtractor keys = new RowPartitionKeyExtractor(table.schema());
            BucketAssigner assigner = new HashBucketAssigner(
                    table.snapshotManager(),
                    "bench",
                    table.store().newIndexFileHandler(),
                    lanes,
                    lanes,
                    lane,
                    table.coreOptions().dynamicBucketTargetRowNum(),
                    table.coreOptions().dynamicBucketMaxBuckets());
            boolean isPartitioned = !table.partitionKeys().isEmpty();
            int emptyHash = BinaryRow.EMPTY_ROW.hashCode();
            for (RowPage page : change.stream().flatMap(List::stream).toList()) {
                for (InternalRow row : page) {
                    int keyHash = keys.trimmedPrimaryKey(row).hashCode();
                    BinaryRow partition = isPartitioned ? keys.partition(row) : BinaryRow.EMPTY_ROW;
                    int partitionHash = isPartitioned ? partition.hashCode() : emptyHash;
                    if (BucketAssigner.computeAssigner(partitionHash, keyHash, lanes, lanes) == lane) {
                        writer.write(row, assigner.assign(partition, keyHash));
                    }
                }
            }
        };
    }

    @Override
    public void compact(Path warehouse) {
        Unchecked.run(() -> PaimonTables.compact(warehouse));
    }

    @Override
    public Checksum read(Path warehouse, Query query) {
        FileStoreTable table = Unchecked.call(() -> PaimonTables.open(warehouse));
        RowType type = table.rowType().project(query.columns());
        ReadBuilder read = filter(PaimonTables.newRead(table), query.filter()).withReadType(type);
        List<Split> splits = read.newScan().plan().splits();
        return Checksum.total(
                type.getFieldCount(),
                Threads.map(
                        splits.size(),
                        query.threads(),
                        index -> ReaderSums.of(read.newRead().createReader(splits.get(index)), type, query.filter())));
    }

    @Override
    public int plan(Path warehouse, @Nullable Range filter) {
        ReadBuilder read = Unchecked.call(() -> PaimonTables.open(warehouse)).newReadBuilder();
        return filter(read, filter).newScan().plan().splits().stream()
                .mapToInt(split -> ((DataSplit) split).dataFiles().size())
                .sum();
    }

    @Override
    public void register(Path warehouse, List<List<ManifestEntry>> commits) {
        Unchecked.run(() -> {
            try (StreamTableCommit committer =
                    PaimonTables.open(warehouse).newStreamWriteBuilder().newCommit()) {
                for (int id = 0; id < commits.size(); id++) {
                    committer.commit(
                            id,
                            commits.get(id).stream()
                                    .map(PaimonEntries::toMessage)
                                    .toList());
                }
            }
        });
    }

    @Override
    public Lookups lookups() {
        return new PaimonLookups();
    }

    @Override
    public Histories histories() {
        return new PaimonHistories();
    }

    @Override
    public TextFiles textFiles() {
        return new PaimonTextFiles();
    }

    @Override
    public Commands commands() {
        return commands;
    }

    private static ReadBuilder filter(ReadBuilder read, @Nullable Range filter) {
        if (filter == null) {
            return read;
        }
        RowType type = read.readType();
        int column = type.getFieldIndex(filter.column());
        boolean isLong = type.getTypeAt(column).is(DataTypeRoot.BIGINT);
        Object low = isLong ? (Object) filter.low() : (Object) (int) filter.low();
        Object high = isLong ? (Object) filter.high() : (Object) (int) filter.high();
        PredicateBuilder builder = new PredicateBuilder(type);
        return read.withFilter(low.equals(high) ? builder.equal(column, low) : builder.between(column, low, high));
    }
}
