package io.tarn.internal.scan;

import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.predicate.Predicate;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.types.RowType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The scan of one snapshot. */
public final class SnapshotScan implements Scan {
    private final TableStore store;
    private final RowType columns;
    private final Filter filter;
    private final @Nullable Long snapshotId;

    public SnapshotScan(TableStore store) {
        this(store, store.schema().columns(), Filter.ALL, null);
    }

    private SnapshotScan(TableStore store, RowType columns, Filter filter, @Nullable Long snapshotId) {
        this.store = store;
        this.columns = columns;
        this.filter = filter;
        this.snapshotId = snapshotId;
    }

    @Override
    public Scan select(List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw TarnException.invalidArgument("The column '" + name + "' is selected twice. Name it once.");
            }
        }
        return new SnapshotScan(store, store.schema().columns().select(names), filter, snapshotId);
    }

    @Override
    public Scan filter(Predicate predicate) {
        Filter added = Filter.bind(predicate, store.schema().columns());
        return new SnapshotScan(store, columns, Filter.and(List.of(filter, added)), snapshotId);
    }

    @Override
    public Scan atSnapshot(long id) {
        return new SnapshotScan(store, columns, filter, id);
    }

    @Override
    public RowType outputType() {
        return columns;
    }

    @Override
    public List<Split> plan() {
        LiveFiles live = snapshotId == null
                ? LiveFiles.latest(store)
                : new LiveFiles(store, store.snapshots().read(snapshotId));
        return new SplitPlanner(store, filter).plan(live);
    }

    @Override
    public BatchReader read(Split split) {
        return ((DataSplit) split).read(store, columns, filter);
    }
}
