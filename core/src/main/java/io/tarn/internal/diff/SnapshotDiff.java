package io.tarn.internal.diff;

import io.tarn.error.TarnException;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.scan.RowSource;
import io.tarn.internal.scan.Visibility;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Split;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The changes that lead from a snapshot, or from an empty table, to the scan's own. */
public record SnapshotDiff(@Nullable Snapshot from) implements RowSource {
    @Override
    public void checkTimeTravel(TableStore store) {
        throw TarnException.invalidArgument("A diff of " + store.name() + " has its two snapshots. Start a new one.");
    }

    @Override
    public List<Split> plan(TableStore store, @Nullable Snapshot snapshot, Filter filter) {
        return new DiffPlanner(store, Visibility.of(store.schema())).plan(from, snapshot, filter);
    }
}
