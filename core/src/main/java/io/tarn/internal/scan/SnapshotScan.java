package io.tarn.internal.scan;

import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.schema.TableFeatures;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.predicate.Predicate;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.types.RowType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The scan of one snapshot. */
public final class SnapshotScan implements Scan {
    private final TableStore store;
    private final @Nullable List<String> selected;
    private final List<Predicate> predicates;
    private final @Nullable Snapshot fixed;
    private final RowType columns;
    private final Filter filter;

    /** A scan of the latest snapshot, whatever the options say. */
    public SnapshotScan(TableStore store) {
        this(store, null, List.of(), null);
    }

    private SnapshotScan(
            TableStore store, @Nullable List<String> selected, List<Predicate> predicates, @Nullable Snapshot fixed) {
        this.store = store;
        this.selected = selected;
        this.predicates = predicates;
        this.fixed = fixed;
        RowType all = store.schema().columns();
        columns = selected == null ? all : all.select(selected);
        List<Filter> filters = new ArrayList<>();
        for (Predicate predicate : predicates) {
            filters.add(Filter.bind(predicate, all));
        }
        filter = filters.isEmpty() ? Filter.ALL : Filter.and(filters);
    }

    /** A scan of the snapshot that the options choose. */
    public static SnapshotScan of(TableStore store) {
        SnapshotScan latest = new SnapshotScan(store);
        Optional<Snapshot> chosen = TimeTravel.choose(store);
        if (chosen.isEmpty()) {
            return latest;
        }
        // The last compaction is a cheaper view of the present, not a visit to the past.
        return TimeTravel.mode(store.options()) == TimeTravel.Mode.COMPACTED_FULL
                ? new SnapshotScan(store, null, List.of(), chosen.get())
                : latest.at(chosen.get());
    }

    /** The table with the schema that this scan reads it by. */
    public TableStore store() {
        return store;
    }

    @Override
    public Scan select(List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw TarnException.invalidArgument("The column '" + name + "' is selected twice. Name it once.");
            }
        }
        return new SnapshotScan(store, List.copyOf(names), predicates, fixed);
    }

    @Override
    public Scan filter(Predicate predicate) {
        List<Predicate> all = new ArrayList<>(predicates);
        all.add(predicate);
        return new SnapshotScan(store, selected, all, fixed);
    }

    @Override
    public Scan atSnapshot(long id) {
        return at(store.snapshots().read(id));
    }

    @Override
    public Scan atTag(String name) {
        return at(store.tags().read(name).snapshot());
    }

    @Override
    public Scan atTime(Instant time) {
        return at(TimeTravel.atTime(store, time));
    }

    /** Reads a snapshot with its own schema. Its file need not exist. */
    public SnapshotScan at(Snapshot snapshot) {
        store.schemas().forgetReplaced(store.schema().id());
        TableStore then = store.atSchema(snapshot.schemaId());
        TableFeatures.checkReadable(store.name(), then.schema());
        return new SnapshotScan(then, selected, predicates, snapshot);
    }

    @Override
    public Scan pinned() {
        Snapshot snapshot = fixed != null ? fixed : store.snapshots().latest().orElse(null);
        // A filter that nothing passes keeps the table empty, should its first commit land meanwhile.
        return snapshot == null ? filter(Predicate.or()) : new SnapshotScan(store, selected, predicates, snapshot);
    }

    @Override
    public Optional<Snapshot> snapshot() {
        return Optional.ofNullable(fixed);
    }

    @Override
    public RowType outputType() {
        return columns;
    }

    @Override
    public List<Split> plan() {
        if (fixed != null) {
            store.schemas().forgetReplaced(store.schema().id());
        }
        return new SplitPlanner(store, filter)
                .plan(fixed == null ? LiveFiles.latest(store) : new LiveFiles(store, fixed));
    }

    @Override
    public BatchReader read(Split split) {
        return ((DataSplit) split).read(store, columns, filter);
    }
}
