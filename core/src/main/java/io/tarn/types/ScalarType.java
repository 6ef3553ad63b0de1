package io.tarn.types;

import io.tarn.error.TarnException;
import java.util.List;

/**
 * A type without children.
 *
 * @param precision the digits of a DECIMAL, the fraction digits of a time, or the length of text or binary; else 0
 * @param scale the fraction digits of a DECIMAL; else 0
 */
public record ScalarType(TypeKind kind, int precision, int scale, boolean nullable) implements DataType {
    /** The length of STRING and BYTES. */
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    public static final int MAX_DECIMAL_DIGITS = 38;
    public static final int MAX_LONG_DECIMAL_DIGITS = 18;

    public ScalarType {
        switch (kind) {
            case DECIMAL -> {
                checkRange(kind, "precision", precision, 1, MAX_DECIMAL_DIGITS);
                checkRange(kind, "scale", scale, 0, precision);
            }
            case CHAR, VARCHAR, BINARY, VARBINARY -> checkRange(kind, "length", precision, 1, UNBOUNDED);
            case TIME, TIMESTAMP, TIMESTAMP_LTZ -> checkRange(kind, "precision", precision, 0, 9);
            case ARRAY, MAP, MULTISET, ROW -> throw new IllegalArgumentException(kind + " is not a scalar");
            default -> {}
        }
    }

    private static void checkRange(TypeKind kind, String what, int value, int min, int max) {
        if (value < min || value > max) {
            throw TarnException.invalidArgument(
                    "The " + what + " of " + kind + " must be from " + min + " to " + max + ", not " + value + ".");
        }
    }

    @Override
    public Layout layout() {
        return switch (kind) {
            case BIGINT, DOUBLE -> Layout.LONG;
            case DECIMAL -> precision <= MAX_LONG_DECIMAL_DIGITS ? Layout.LONG : Layout.WIDE;
            case TIMESTAMP, TIMESTAMP_LTZ -> precision <= 6 ? Layout.LONG : Layout.WIDE;
            case CHAR, VARCHAR, BINARY, VARBINARY -> Layout.BYTES;
            default -> Layout.INT;
        };
    }

    /** The fraction digits of a second that a time's or timestamp's layout counts: 3, 6 or 9. */
    public int tickDigits() {
        return kind == TypeKind.TIME || precision <= 3 ? 3 : precision <= 6 ? 6 : 9;
    }

    @Override
    public ScalarType withNullable(boolean nullable) {
        return new ScalarType(kind, precision, scale, nullable);
    }

    @Override
    public List<DataType> children() {
        return List.of();
    }

    @Override
    public String toString() {
        String name = switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + ", " + scale + ")";
            case VARCHAR -> precision == UNBOUNDED ? "STRING" : "VARCHAR(" + precision + ")";
            case VARBINARY -> precision == UNBOUNDED ? "BYTES" : "VARBINARY(" + precision + ")";
            case CHAR, BINARY, TIME, TIMESTAMP -> kind + "(" + precision + ")";
            case TIMESTAMP_LTZ -> "TIMESTAMP(" + precision + ") WITH LOCAL TIME ZONE";
            default -> kind.name();
        };
        return DataTypes.spell(name, nullable);
    }
}
