package io.tarn.internal.system;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ResidualFilter;
import io.tarn.internal.scan.RowSource;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Split;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows with their kind as a first column. All are delivered as inserts. */
public record AuditLog(RowSource rows) implements RowSource {
    /** The id is the one that Paimon gives it. */
    private static final Field ROW_KIND = Field.of(Integer.MAX_VALUE - 4, "rowkind", DataTypes.STRING);

    private static final Vector SPELLINGS = new BatchBuilder(RowType.of(ROW_KIND))
            .add("+I")
            .add("-U")
            .add("+U")
            .add("-D")
            .build()
            .column(0);

    /** The kind's column, whose name the format reserves, then these. */
    public static RowType typeOf(RowType columns) {
        return RowType.of(ROW_KIND).including(columns.fields());
    }

    /** The same rows as a batch of {@code type}, which comes from {@link #typeOf}. */
    public static Batch spell(RowType type, Batch changes) {
        List<Vector> columns = new ArrayList<>();
        columns.add(SPELLINGS.take(changes.kindsOrInserts().values(), 0, changes.rowCount(), null));
        columns.addAll(changes.columns());
        return new Batch(type, changes.rowCount(), columns);
    }

    @Override
    public RowType type(TableStore store) {
        return typeOf(rows.type(store));
    }

    @Override
    public void checkTimeTravel(TableStore store) {
        rows.checkTimeTravel(store);
    }

    @Override
    public List<Split> plan(TableStore store, @Nullable Snapshot snapshot, Filter filter) {
        return rows.plan(store, snapshot, filter.on(rows.type(store).names()));
    }

    @Override
    public BatchReader read(TableStore store, Split split, RowType columns, Filter filter) {
        List<String> stored = rows.type(store).names();
        return ResidualFilter.read(columns, filter.beyond(stored), wanted -> {
            RowType values = wanted.select(
                    wanted.names().stream().filter(stored::contains).toList());
            RowType spelled = typeOf(values);
            int[] order = spelled.indexesOf(wanted.names());
            return rows.readAudited(store, split, values, filter.on(stored))
                    .map(changes -> spell(spelled, changes).select(order));
        });
    }
}
