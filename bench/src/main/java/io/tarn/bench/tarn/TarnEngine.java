package io.tarn.bench.tarn;

import io.tarn.Tarn;
import io.tarn.bench.data.Change;
import io.tarn.bench.data.Checksum;
import io.tarn.bench.data.Range;
import io.tarn.bench.data.VectorSums;
import io.tarn.bench.engine.Commands;
import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Histories;
import io.tarn.bench.engine.Launcher;
import io.tarn.bench.engine.Lookups;
import io.tarn.bench.engine.Query;
import io.tarn.bench.engine.TextFiles;
import io.tarn.bench.engine.Threads;
import io.tarn.catalog.Catalog;
import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.WriterSlot;
import io.tarn.internal.write.WrittenFiles;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Commit;
import io.tarn.table.CommitMessage;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.table.Table;
import io.tarn.table.TableWriter;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tarn through its Java API. */
public final class TarnEngine implements Engine {
    private static final TableName NAME = new TableName(DATABASE, TABLE);

    private final Commands commands;

    public TarnEngine(Launcher launcher) {
        this.commands = new TarnCommands(launcher);
    }

    @Override
    public String name() {
        return "Tarn";
    }

    @Override
    public void create(Path warehouse, TableDefinition definition) {
        try (Catalog catalog = open(warehouse)) {
            catalog.createTable(NAME, definition);
        }
    }

    @Override
    public Consumer<Path> writer(List<Change> changes, Map<String, String> options) {
        int lanes = changes.get(0).lanes().size();
        Map<String, String> buffer = Map.of("write-buffer-size", Engine.writeBufferSize(lanes));
        return warehouse -> {
            try (Catalog catalog = open(warehouse)) {
                write(catalog.table(NAME).withOptions(options).withOptions(buffer), lanes, changes);
            }
        };
    }

    private static void write(Table table, int lanes, List<Change> changes) {
        List<TableWriter> writers =
                Stream.generate(table::newWriter).limit(lanes).toList();
        try {
            for (Change change : changes) {
                List<CommitMessage> messages = Threads.map(lanes, lanes, lane -> {
                    change.lanes().get(lane).forEach(writers.get(lane)::write);
                    return writers.get(lane).prepareCommit();
                });
                Commit commit = table.newCommit();
                messages.forEach(commit::add);
                commit.commit();
            }
        } finally {
            writers.forEach(TableWriter::close);
        }
    }

    @Override
    public void compact(Path warehouse) {
        try (Catalog catalog = open(warehouse)) {
            catalog.table(NAME).planCompaction().run();
        }
    }

    @Override
    public Checksum read(Path warehouse, Query query) {
        try (Catalog catalog = open(warehouse)) {
            Scan scan = scan(catalog.table(NAME).withOptions(SPLIT_PER_FILE), query.filter())
                    .select(query.columns());
            List<Split> splits = scan.plan();
            return Checksum.total(
                    query.columns().size(),
                    Threads.map(splits.size(), query.threads(), index -> sum(scan, splits.get(index))));
        }
    }

    private static Checksum sum(Scan scan, Split split) {
        long[] sums = new long[scan.outputType().size()];
        long rowCount = 0;
        try (BatchReader reader = scan.read(split)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                rowCount += batch.rowCount();
                for (int column = 0; column < sums.length; column++) {
                    sums[column] += VectorSums.sum(batch.column(column));
                }
            }
        }
        return Checksum.of(rowCount, sums);
    }

    @Override
    public int plan(Path warehouse, @Nullable Range filter) {
        try (Catalog catalog = open(warehouse)) {
            return scan(catalog.table(NAME), filter).plan().stream()
                    .mapToInt(Split::fileCount)
                    .sum();
        }
    }

    @Override
    public void register(Path warehouse, List<List<ManifestEntry>> commits) {
        try (Catalog catalog = open(warehouse)) {
            Table table = catalog.table(NAME);
            for (List<ManifestEntry> entries : commits) {
                Optional<Snapshot> latest = table.latestSnapshot();
                long rowCount = entries.stream()
                        .mapToLong(entry -> entry.file().rowCount())
                        .sum();
                table.newCommit()
                        .add(new WrittenFiles(
                                table.location(),
                                latest.map(Snapshot::id).orElse(0L),
                                latest.map(Snapshot::timeMillis).orElse(0L),
                                rowCount,
                                entries,
                                List.of(),
                                List.of(),
                                List.of(),
                                WriterSlot.ALONE,
                                false))
                        .commit();
            }
        }
    }

    @Override
    public Lookups lookups() {
        return new TarnLookups(warehouse -> load(warehouse, TABLE));
    }

    @Override
    public Histories histories() {
        return new TarnHistories(TarnEngine::load);
    }

    private static Table load(Path warehouse, String table) {
        try (Catalog catalog = open(warehouse)) {
            return catalog.table(DATABASE + "." + table);
        }
    }

    @Override
    public TextFiles textFiles() {
        return new TarnTextFiles();
    }

    @Override
    public Commands commands() {
        return commands;
    }

    private static Catalog open(Path warehouse) {
        return Tarn.catalog(Map.of("warehouse", warehouse.toString()));
    }

    private static Scan scan(Table table, @Nullable Range filter) {
        if (filter == null) {
            return table.newScan();
        }
        RowType type = table.newScan().outputType();
        Object low = filter.lowValue(type);
        Object high = filter.highValue(type);
        return table.newScan()
                .filter(
                        low.equals(high)
                                ? Predicate.equal(filter.column(), low)
                                : Predicate.between(filter.column(), low, high));
    }
}
