package io.tarn.internal.cast;

import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.types.TypeKind;
import java.util.function.IntFunction;

/** Converts among booleans, integers and floating point as Java's own casts do. */
final class PrimitiveRetyping implements Cast {
    private final TypeKind from;
    private final TypeKind to;
    private long[] longs = {};
    private int[] ints = {};

    PrimitiveRetyping(TypeKind from, TypeKind to) {
        this.from = from;
        this.to = to;
    }

    @Override
    public Vector apply(Vector values, IntFunction<String> placeOfRow) {
        int size = values.size();
        if (longs.length < size) {
            longs = new long[size];
            ints = new int[size];
        }
        if (values instanceof IntVector narrow) {
            for (int row = 0; row < size; row++) {
                longs[row] =
                        from == TypeKind.FLOAT ? bitsOfFraction(narrow.getFloat(row)) : bitsOfWhole(narrow.get(row));
            }
        } else {
            LongVector wide = (LongVector) values;
            for (int row = 0; row < size; row++) {
                longs[row] = from == TypeKind.DOUBLE ? bitsOfFraction(wide.getDouble(row)) : bitsOfWhole(wide.get(row));
            }
        }
        if (to == TypeKind.BIGINT || to == TypeKind.DOUBLE) {
            return new LongVector(size, longs, values.nulls());
        }
        for (int row = 0; row < size; row++) {
            ints[row] = (int) longs[row];
        }
        return new IntVector(size, ints, values.nulls());
    }

    private long bitsOfWhole(long value) {
        return switch (to) {
            case BOOLEAN -> value == 0 ? 0 : 1;
            case TINYINT -> (byte) value;
            case SMALLINT -> (short) value;
            case FLOAT -> Float.floatToIntBits((float) value);
            case DOUBLE -> Double.doubleToLongBits((double) value);
            default -> value;
        };
    }

    private long bitsOfFraction(double value) {
        return switch (to) {
            case FLOAT -> Float.floatToIntBits((float) value);
            case DOUBLE -> Double.doubleToLongBits(value);
            case BIGINT -> (long) value;
            default -> bitsOfWhole((int) value);
        };
    }
}
