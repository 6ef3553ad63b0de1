package io.tarn.internal.engine;

import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Units;
import io.tarn.data.Vector;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import org.jspecify.annotations.Nullable;

/** Sums and products of values that fit 64 bits, each held as a long: floating point as its bits. */
final class NumberFold implements Fold {
    private final ColumnRule rule;
    private final TypeKind kind;
    private final boolean isSum;
    private final boolean wraps;
    private final long min;
    private final long max;
    private @Nullable Vector reuse;

    NumberFold(ColumnRule rule) {
        ScalarType type = (ScalarType) rule.column().type();
        this.rule = rule;
        kind = type.kind();
        isSum = rule.function() == AggregateFunction.SUM;
        wraps = kind.isInteger() && !rule.options().get(rule.overflowOption());
        min = Units.min(type).longValue();
        max = Units.max(type).longValue();
    }

    @Override
    public Vector apply(Vector values, Contested contested, Lane lane) {
        Vector merged = values.take(contested.newest, 0, contested.keyCount, reuse);
        boolean[] nulls = merged.nulls();
        boolean isNullable = rule.column().type().nullable();
        for (int c = 0; c < contested.count; c++) {
            long held = 0;
            boolean isNull = true;
            for (int i = contested.starts[c]; i < contested.starts[c + 1]; i++) {
                int row = contested.rows[i];
                Step step = lane.onlyAdds ? Step.ADD : rule.meaningOf(lane.steps[i]);
                isNull |= step == Step.SEED || step == Step.RETRACT_OLDEST;
                if (step == Step.SKIP || values.isNull(row)) {
                    continue;
                }
                long value = values instanceof IntVector ints ? ints.get(row) : ((LongVector) values).get(row);
                if (step == Step.RETRACT_OLDEST) {
                    held = combine(value, value, true, row);
                } else if (!isNull) {
                    held = combine(held, value, step == Step.RETRACT, row);
                } else if (step != Step.RETRACT) {
                    held = value;
                } else if (isSum) {
                    held = negate(value, row);
                } else {
                    continue;
                }
                isNull = false;
            }
            int key = contested.keys[c];
            if (isNull && isNullable) {
                nulls = nulls == null ? new boolean[contested.keyCount] : nulls;
                nulls[key] = true;
            } else if (!isNull) {
                store(merged, key, held);
            }
        }
        reuse = merged;
        return merged instanceof IntVector ints
                ? new IntVector(ints.size(), ints.values(), nulls)
                : new LongVector(merged.size(), ((LongVector) merged).values(), nulls);
    }

    private static void store(Vector merged, int key, long value) {
        if (merged instanceof IntVector ints) {
            ints.values()[key] = (int) value;
        } else {
            ((LongVector) merged).values()[key] = value;
        }
        boolean[] nulls = merged.nulls();
        if (nulls != null) {
            nulls[key] = false;
        }
    }

    private long negate(long value, int row) {
        return switch (kind) {
            case FLOAT -> (int) value ^ Integer.MIN_VALUE;
            case DOUBLE -> value ^ Long.MIN_VALUE;
            default -> combine(0, value, true, row);
        };
    }

    private long combine(long held, long value, boolean retracts, int row) {
        if (kind == TypeKind.DOUBLE) {
            return Double.doubleToLongBits(
                    combineReals(Double.longBitsToDouble(held), Double.longBitsToDouble(value), retracts));
        }
        if (kind == TypeKind.FLOAT) {
            // A double is wide enough that rounding twice gives what float arithmetic would.
            return Float.floatToIntBits((float)
                    combineReals(Float.intBitsToFloat((int) held), Float.intBitsToFloat((int) value), retracts));
        }
        long result;
        boolean overflows;
        if (isSum) {
            result = retracts ? held - value : held + value;
            overflows = ((held ^ result) & (retracts ? held ^ value : value ^ result)) < 0;
        } else if (!retracts) {
            result = held * value;
            overflows = Math.multiplyHigh(held, value) != result >> 63;
        } else if (value != 0) {
            result = held / value;
            overflows = held == Long.MIN_VALUE && value == -1;
        } else {
            throw new Contested.Failure(row, ColumnRule.divisionByZero());
        }
        return overflows || result < min || result > max ? wrap(result, row) : result;
    }

    private double combineReals(double held, double value, boolean retracts) {
        if (isSum) {
            return retracts ? held - value : held + value;
        }
        return retracts ? held / value : held * value;
    }

    private long wrap(long result, int row) {
        if (!wraps) {
            throw new Contested.Failure(row, rule.overflow());
        }
        int unusedBits = Long.numberOfLeadingZeros(max) - 1;
        return result << unusedBits >> unusedBits;
    }
}
