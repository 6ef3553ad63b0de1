package io.tarn.internal.write;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.internal.cast.ColumnDefault;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Replaces the nulls of columns that have a default. */
public final class Defaults {
    static final Defaults NONE = new Defaults(RowType.of());

    private final Map<Integer, ColumnDefault> byColumn = new HashMap<>();

    public Defaults(RowType columns) {
        for (int i = 0; i < columns.size(); i++) {
            ColumnDefault value = ColumnDefault.of(columns.field(i));
            if (value != null) {
                byColumn.put(i, value);
            }
        }
    }

    public Batch fill(Batch batch) {
        if (byColumn.isEmpty()) {
            return batch;
        }
        List<Vector> columns = new ArrayList<>(batch.columns());
        byColumn.forEach((column, value) -> columns.set(column, value.fill(columns.get(column))));
        return new Batch(batch.type(), batch.rowCount(), columns, batch.kinds());
    }
}
