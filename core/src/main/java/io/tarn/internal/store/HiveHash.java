package io.tarn.internal.store;

import static java.util.Objects.requireNonNull;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.types.DataType;
import io.tarn.types.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Hive's hash of a row, as Paimon computes it. */
final class HiveHash {
    private HiveHash() {}

    /** Folds a column into each row's hash. A null counts as 0. */
    static void mix(DataType type, Vector column, int rowCount, int[] hashes) {
        for (int row = 0; row < rowCount; row++) {
            hashes[row] = 31 * hashes[row] + (column.isNull(row) ? 0 : of(type, column, row));
        }
    }

    private static int of(DataType type, Vector column, int row) {
        if (type.kind() == TypeKind.DECIMAL) {
            BigDecimal value = ((BigDecimal) requireNonNull(Values.get(type, column, row))).stripTrailingZeros();
            return value.setScale(Math.max(0, value.scale()), RoundingMode.UNNECESSARY)
                    .hashCode();
        }
        // Adding zero turns -0.0 into 0.0.
        if (column instanceof IntVector ints) {
            return type.kind() == TypeKind.FLOAT ? Float.hashCode(ints.getFloat(row) + 0f) : ints.get(row);
        }
        if (column instanceof LongVector longs) {
            return type.kind() == TypeKind.DOUBLE
                    ? Double.hashCode(longs.getDouble(row) + 0d)
                    : Long.hashCode(longs.get(row));
        }
        BytesVector bytes = (BytesVector) column;
        long span = bytes.spanAt(row);
        int hash = 0;
        for (int i = 0; i < BytesVector.lengthOf(span); i++) {
            hash = 31 * hash + bytes.data()[BytesVector.startOf(span) + i];
        }
        return hash;
    }
}
