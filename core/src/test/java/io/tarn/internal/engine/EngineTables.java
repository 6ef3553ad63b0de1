package io.tarn.internal.engine;

import io.tarn.data.Batch;
import io.tarn.data.RowKind;
import io.tarn.schema.TableDefinition;
import io.tarn.table.Table;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Tables and rows, spelled briefly. */
final class EngineTables {
    private EngineTables() {}

    /** Columns after the INT key {@code k}, and {@code key=value} options that spaces separate. */
    static TableDefinition definition(String options, Field... values) {
        List<Field> columns = new ArrayList<>(List.of(Field.of("k", DataTypes.INT)));
        columns.addAll(List.of(values));
        TableDefinition table =
                TableDefinition.of(RowType.of(columns)).withPrimaryKey("k").withOption("bucket", "1");
        return table.withOptions(TableFixtures.options(options));
    }

    static Field[] ints(String... names) {
        return Stream.of(names).map(name -> Field.of(name, DataTypes.INT)).toArray(Field[]::new);
    }

    static Batch changes(Table table, RowKind kind, List<?>... rows) {
        return TableFixtures.batch(table, rows).withKind(kind);
    }

    static List<List<Object>> select(Table table, String... columns) {
        return Rows.readAll(table.newScan().select(List.of(columns)).read());
    }
}
