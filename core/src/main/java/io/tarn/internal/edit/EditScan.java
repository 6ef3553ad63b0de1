package io.tarn.internal.edit;

import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ConstantColumns;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.scan.DataSplit;
import io.tarn.internal.scan.SplitPlanner;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The scan of a row-level change. It identifies an append table's rows, and notes what was planned. */
final class EditScan implements Scan {
    static final Field FILE = Field.of("_KEY_ROW_FILE_", DataTypes.STRING.notNull());
    static final List<Field> ROW_ID = List.of(FILE, ReadRequest.POSITION);

    /** What a change's scans have planned in an append table. Thread-safe. */
    record Planned(Map<String, ManifestEntry> files, Set<Filter> filters) {
        Planned() {
            this(new ConcurrentHashMap<>(), ConcurrentHashMap.newKeySet());
        }
    }

    private final TableStore store;
    private final @Nullable Snapshot snapshot;
    private final Planned planned;
    private final RowType columns;
    private final Predicate predicate;
    private final Filter filter;

    EditScan(TableStore store, @Nullable Snapshot snapshot, Planned planned) {
        this(store, snapshot, planned, allColumns(store.schema()), Predicate.and());
    }

    private EditScan(
            TableStore store, @Nullable Snapshot snapshot, Planned planned, RowType columns, Predicate predicate) {
        this.store = store;
        this.snapshot = snapshot;
        this.planned = planned;
        this.columns = columns;
        this.predicate = predicate;
        this.filter = Filter.bind(predicate, store.schema().columns());
    }

    private static RowType allColumns(TableSchema schema) {
        return schema.hasPrimaryKey() ? schema.columns() : schema.columns().including(ROW_ID);
    }

    /** A file's path within the table. Its name alone may recur, if it was adopted from elsewhere. */
    static String idOf(TableStore store, ManifestEntry file) {
        String root = store.paths().root().toString();
        String path = store.locate(file).toString();
        return path.startsWith(root) ? path.substring(root.length()) : path;
    }

    @Override
    public Scan select(List<String> names) {
        return new EditScan(store, snapshot, planned, allColumns(store.schema()).select(names), predicate);
    }

    @Override
    public Scan filter(Predicate more) {
        return new EditScan(store, snapshot, planned, columns, Predicate.and(predicate, more));
    }

    @Override
    public Scan atSnapshot(long snapshotId) {
        throw TarnException.invalidArgument("A change reads the snapshot that it began at. Use a scan of the table.");
    }

    @Override
    public Optional<Snapshot> snapshot() {
        return Optional.ofNullable(snapshot);
    }

    @Override
    public RowType outputType() {
        return columns;
    }

    @Override
    public List<Split> plan() {
        LiveFiles live = new LiveFiles(store, snapshot);
        List<Split> splits = new SplitPlanner(showingAllRows(live), filter).plan(live);
        if (!store.schema().hasPrimaryKey()) {
            planned.filters().add(filter);
            for (Split split : splits) {
                ((DataSplit) split).files().forEach(file -> planned.files().put(idOf(store, file), file));
            }
        }
        return splits;
    }

    /** Rows that wait in level 0 are newer than those that readers see, so an update must start from them. */
    private TableStore showingAllRows(LiveFiles live) {
        TableSchema schema = store.schema();
        if (!ChangeOptions.hidesLevelZero(schema)
                || live.matching(filter.on(schema.partitionKeys())).stream()
                        .allMatch(entry -> entry.file().level() > 0)) {
            return store;
        }
        TableSchema merging = schema.withOptions(Map.of(ChangeOptions.MERGE_ON_READ.key(), "true"));
        return TableStore.open(store.name(), store.paths().root(), store.schemas(), merging, store.environment());
    }

    @Override
    public BatchReader read(Split split) {
        DataSplit data = (DataSplit) split;
        if (columns.find(FILE.name()) < 0) {
            return data.read(store, columns, filter);
        }
        return BatchReader.concat(data.files(), file -> {
            ConstantColumns id = new ConstantColumns(
                    columns,
                    new BatchBuilder(RowType.of(FILE)).add(idOf(store, file)).build());
            return new DataSplit(List.of(file), data.deletions(), data.reading())
                    .read(store, id.storedColumns(), filter)
                    .map(id::addTo);
        });
    }
}
