package io.tarn.internal.scan;

import io.tarn.internal.filter.Filter;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Split;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of a snapshot, as far as the files that count show them. */
public record TableRows(Function<TableSchema, Visibility> visibility) implements RowSource {
    public static final TableRows ALL = new TableRows(Visibility::of);

    @Override
    public List<Split> plan(TableStore store, @Nullable Snapshot snapshot, Filter filter) {
        return new SplitPlanner(store, filter)
                .plan(
                        new LiveFiles(store, snapshot),
                        visibility.apply(store.schema()).narrowedBy(store.options()));
    }
}
