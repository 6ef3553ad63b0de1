package io.tarn.internal.plain;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.internal.filter.Zones;
import io.tarn.types.Field;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Zones of which only some columns are known, such as directories by their names. */
public record KnownZones(int count, Map<String, Zones.Column> columns) implements Zones {
    /** A zone for each row. */
    public static Zones of(Batch rows) {
        Map<String, Column> columns = new HashMap<>();
        rows.type().names().forEach(name -> columns.put(name, bounded(rows.column(name), rows.column(name))));
        return new KnownZones(rows.rowCount(), columns);
    }

    public static Zones between(String column, Vector min, Vector max) {
        return new KnownZones(min.size(), Map.of(column, bounded(min, max)));
    }

    private static Column bounded(Vector min, Vector max) {
        boolean[] nulls = new boolean[min.size()];
        boolean[] values = new boolean[min.size()];
        for (int zone = 0; zone < nulls.length; zone++) {
            nulls[zone] = min.isNull(zone);
            values[zone] = !nulls[zone];
        }
        return new Column(min, max, nulls, values);
    }

    @Override
    public @Nullable Column column(Field column) {
        return columns.get(column.name());
    }
}
