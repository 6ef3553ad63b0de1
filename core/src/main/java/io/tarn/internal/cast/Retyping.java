package io.tarn.internal.cast;

import io.tarn.data.Units;
import io.tarn.types.DataType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.math.BigInteger;

/**
 * Gives stored values the type that their column has now, exactly as Paimon's reader does. Unlike {@link Cast#between},
 * that may change them: numbers wrap or round, text is cut, and a decimal that overflows is null.
 */
public final class Retyping {
    private Retyping() {}

    /** Whether two types hold the same values, nulls aside. */
    public static boolean isSame(DataType a, DataType b) {
        return a.notNull().equals(b.notNull());
    }

    /** Whether Paimon can read a file of one type as the other. */
    public static boolean isPossible(ScalarType from, ScalarType to) {
        TypeKind source = from.kind();
        TypeKind target = to.kind();
        if (isSame(from, to) || source.isText() || target.isText()) {
            return true;
        }
        if (source.isTimestamp() || target.isTimestamp()) {
            return pairsWithTimestamps(source) && pairsWithTimestamps(target);
        }
        if (target == TypeKind.BOOLEAN) {
            return source.isInteger();
        }
        return target.isNumber()
                ? source.isNumber() || source == TypeKind.BOOLEAN
                : source.isBinary() && target.isBinary();
    }

    private static boolean pairsWithTimestamps(TypeKind kind) {
        return switch (kind) {
            case INT, BIGINT, DATE, TIME, TIMESTAMP, TIMESTAMP_LTZ -> true;
            default -> false;
        };
    }

    /** Whether every value keeps its meaning and its order. This is transitive. */
    public static boolean widens(ScalarType from, ScalarType to) {
        TypeKind source = from.kind();
        boolean longer = from.precision() <= to.precision();
        if (isSame(from, to)) {
            return true;
        }
        return switch (to.kind()) {
            case TINYINT, SMALLINT, INT, BIGINT, DECIMAL ->
                CastRules.isExactNumber(from)
                        && from.scale() <= to.scale()
                        && Units.min(from)
                                        .multiply(BigInteger.TEN.pow(to.scale() - from.scale()))
                                        .compareTo(Units.min(to))
                                >= 0;
            case FLOAT -> source == TypeKind.TINYINT || source == TypeKind.SMALLINT;
            case DOUBLE -> source == TypeKind.FLOAT || (source.isInteger() && source != TypeKind.BIGINT);
            case VARCHAR -> source.isText() && longer;
            case VARBINARY -> source.isBinary() && longer;
            case TIMESTAMP -> source == TypeKind.DATE || (source == TypeKind.TIMESTAMP && longer);
            case TIMESTAMP_LTZ -> source == TypeKind.TIMESTAMP_LTZ && longer;
            default -> false;
        };
    }

    /** Whether the result may depend on the time zone of the process that reads. */
    public static boolean dependsOnTimeZone(ScalarType from, ScalarType to) {
        return (from.kind() == TypeKind.TIMESTAMP_LTZ) != (to.kind() == TypeKind.TIMESTAMP_LTZ);
    }

    /**
     * The cast for a pair that {@link #isPossible} in either direction. Text that spells no value of the type is an
     * {@code INVALID_DATA} error.
     */
    public static Cast cast(ScalarType from, ScalarType to) {
        if (isSame(from, to)) {
            return Cast.IDENTITY;
        }
        if (isPrimitive(from) && isPrimitive(to)) {
            return new PrimitiveRetyping(from.kind(), to.kind());
        }
        return widens(from, to) ? Cast.between(from, to) : new ValueRetyping(from, to);
    }

    private static boolean isPrimitive(ScalarType type) {
        return type.kind().isInteger() || type.kind().isFloatingPoint() || type.kind() == TypeKind.BOOLEAN;
    }
}
