package io.tarn.internal.scan;

import io.tarn.data.BatchReader;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.policy.RowPolicy;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Split;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a {@link SnapshotScan} reads: a table's rows, or another view of it. Immutable. */
public interface RowSource {
    /** All columns. */
    default RowType type(TableStore store) {
        return store.schema().columns();
    }

    /** Refuses to be moved to another snapshot, if that would mean nothing. */
    default void checkTimeTravel(TableStore store) {}

    /** What the caller may see of this source, when using some of its columns. */
    default RowPolicy policy(TableStore store, Set<String> used) {
        return store.environment()
                .guard()
                .policy(
                        store,
                        store.schema().columns().fields().stream()
                                .filter(column -> used.contains(column.name()))
                                .toList());
    }

    /** Without a snapshot, the table has had no commit. */
    List<Split> plan(TableStore store, @Nullable Snapshot snapshot, Filter filter);

    default BatchReader read(TableStore store, Split split, RowType columns, Filter filter) {
        return ((TableSplit) split).read(store, columns, filter);
    }

    /** The same with retractions and kinds, for the audit log. */
    default BatchReader readAudited(TableStore store, Split split, RowType columns, Filter filter) {
        return ((TableSplit) split).readAudited(store, columns, filter);
    }
}
