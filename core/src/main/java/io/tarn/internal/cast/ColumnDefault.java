package io.tarn.internal.cast;

import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.error.TarnException;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.ScalarType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value that is written in place of a column's nulls. Thread-safe. */
public final class ColumnDefault {
    private final DataType type;
    private final Vector value;

    private ColumnDefault(DataType type, Vector value) {
        this.type = type;
        this.value = value;
    }

    /** The column's default, read as Paimon reads it; null if it has none. */
    public static @Nullable ColumnDefault of(Field column) {
        String text = textOf(column);
        if (text == null) {
            return null;
        }
        if (!(column.type() instanceof ScalarType type)) {
            throw TarnException.unsupported("Tarn does not support a default for a column of type "
                    + column.type().kind() + " ('" + column.name() + "'). Remove the default.");
        }
        return new ColumnDefault(type, Retyping.cast(DataTypes.STRING, type).apply(vector(text), row -> place(column)));
    }

    /** Refuses a new default that would be rounded, cut or misread. */
    public static void check(Field column) {
        String text = textOf(column);
        if (text != null) {
            if (column.type() instanceof ScalarType) {
                Cast.between(DataTypes.STRING, column.type()).apply(vector(text), row -> place(column));
            }
            of(column);
        }
    }

    /** The default without the one pair of quotes that it may be stored in. */
    public static @Nullable String textOf(Field column) {
        String stored = column.defaultValue();
        return stored != null && stored.length() > 1 && stored.startsWith("'") && stored.endsWith("'")
                ? stored.substring(1, stored.length() - 1)
                : stored;
    }

    private static Vector vector(String text) {
        return Values.vector(DataTypes.STRING, List.of(text));
    }

    private static String place(Field column) {
        return "The default of column " + column.name();
    }

    public Vector repeat(int size) {
        return value.take(new int[size], 0, size, null);
    }

    /** The values, with the default for each null. */
    public Vector fill(Vector values) {
        if (values.nulls() == null) {
            return values;
        }
        VectorBuilder both = VectorBuilder.of(type);
        both.append(values, 0, values.size());
        both.append(value, 0, 1);
        int[] positions = new int[values.size()];
        Arrays.setAll(positions, row -> values.isNull(row) ? positions.length : row);
        return both.build().take(positions, 0, positions.length, null);
    }
}
