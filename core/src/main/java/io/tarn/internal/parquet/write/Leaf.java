package io.tarn.internal.parquet.write;

import io.tarn.data.ListVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.List;
import org.apache.parquet.format.Type;

/**
 * A scalar within a top-level column, which Parquet stores as a column of its own.
 *
 * @param path its names in the file's schema
 * @param steps the way to it through the vectors, from the top-level one to its own
 */
record Leaf(ScalarType type, List<String> path, List<Step> steps) {
    private static final int MAX_INT_DECIMAL_DIGITS = 9;
    private static final int INT96_BYTES = 12;
    private static final double BITS_PER_DIGIT = Math.log(10) / Math.log(2);

    /**
     * One vector on the way to a leaf.
     *
     * @param repeated whether it is a list
     * @param field which field comes next, if it is a row
     */
    record Step(boolean optional, boolean repeated, int field) {
        Vector next(Vector vector) {
            if (vector instanceof ListVector lists) {
                return lists.elements();
            }
            return vector instanceof RowVector rows ? rows.field(field) : vector;
        }
    }

    String name() {
        return String.join(".", path);
    }

    boolean isRepeated() {
        for (Step step : steps) {
            if (step.repeated()) {
                return true;
            }
        }
        return false;
    }

    /** The vector of this leaf's values. */
    Vector vectorIn(Vector column) {
        Vector vector = column;
        for (Step step : steps) {
            vector = step.next(vector);
        }
        return vector;
    }

    /** The first slot of {@link #vectorIn} that belongs to the given row or a later one. */
    int slotOf(Vector column, int row) {
        Vector vector = column;
        int slot = row;
        for (Step step : steps) {
            slot = vector instanceof ListVector lists ? lists.offsets()[slot] : slot;
            vector = step.next(vector);
        }
        return slot;
    }

    Type physicalType() {
        return switch (type.layout()) {
            case INT ->
                type.kind() == TypeKind.BOOLEAN
                        ? Type.BOOLEAN
                        : type.kind() == TypeKind.FLOAT ? Type.FLOAT : Type.INT32;
            case LONG ->
                type.kind() == TypeKind.DOUBLE
                        ? Type.DOUBLE
                        : type.kind() == TypeKind.DECIMAL && type.precision() <= MAX_INT_DECIMAL_DIGITS
                                ? Type.INT32
                                : Type.INT64;
            case WIDE -> type.kind() == TypeKind.DECIMAL ? Type.FIXED_LEN_BYTE_ARRAY : Type.INT96;
            default -> Type.BYTE_ARRAY;
        };
    }

    /** The bytes of a plain value; 0 if they vary. */
    int width() {
        return switch (physicalType()) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            case FIXED_LEN_BYTE_ARRAY -> (int) Math.ceil((type.precision() * BITS_PER_DIGIT + 1) / 8);
            case BYTE_ARRAY -> 0;
        };
    }

    /** Whether Parquet readers may prune by these bounds. INT96 has no order, and no bound admits to a NaN. */
    boolean canStore(Bounds bounds) {
        return physicalType() != Type.INT96 && !bounds.hasNaN();
    }
}
