package io.tarn.internal.engine;

import io.tarn.data.Batch;
import io.tarn.data.ValueOrder;
import io.tarn.data.Vector;
import io.tarn.internal.options.Option;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.Arrays;
import java.util.List;

/** Orders the rows of a batch by some of its columns. A null is older than any value, in either direction. */
final class SequenceOrder {
    private final int[] indexes;
    private final TypeKind[] kinds;
    private final Vector[] columns;
    private final int direction;

    SequenceOrder(RowType input, List<String> names, EngineOptions.SortOrder order) {
        indexes = input.indexesOf(names);
        kinds = new TypeKind[indexes.length];
        Arrays.setAll(kinds, i -> input.typeAt(indexes[i]).kind());
        columns = new Vector[indexes.length];
        direction = order == EngineOptions.SortOrder.ASCENDING ? 1 : -1;
    }

    /** Refuses columns that have no order. */
    static void check(RowType columns, List<String> names, String optionKey) {
        for (String name : names) {
            DataType type = columns.typeAt(EngineOptions.indexIn(columns, name, optionKey));
            if (!(type instanceof ScalarType)) {
                throw Option.refusal(
                        optionKey,
                        "orders rows by '" + name + "', of type " + type + ". Use a type that is not nested.");
            }
        }
    }

    boolean hasColumns() {
        return indexes.length > 0;
    }

    /** Makes row numbers refer to this batch. */
    void use(Batch rows) {
        for (int i = 0; i < indexes.length; i++) {
            columns[i] = rows.column(indexes[i]);
        }
    }

    boolean isAllNull(int row) {
        for (Vector column : columns) {
            if (!column.isNull(row)) {
                return false;
            }
        }
        return true;
    }

    /** Negative if row {@code a} is the older. */
    int compare(int a, int b) {
        for (int i = 0; i < columns.length; i++) {
            int order = compare(kinds[i], columns[i], a, b, direction);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    /** Orders two rows by one column; {@code direction} is 1 or -1. */
    static int compare(TypeKind kind, Vector column, int a, int b, int direction) {
        return column.isNull(a) || column.isNull(b)
                ? Boolean.compare(column.isNull(b), column.isNull(a))
                : direction * ValueOrder.compare(kind, column, a, column, b);
    }
}
