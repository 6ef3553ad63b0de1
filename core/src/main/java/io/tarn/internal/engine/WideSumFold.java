package io.tarn.internal.engine;

import io.tarn.data.Units;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.types.ScalarType;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Sums of decimals of more than 18 digits, in 128-bit arithmetic. Overflow always fails. */
final class WideSumFold implements Fold {
    private final ColumnRule rule;
    private final long maxHigh;
    private final long maxLow;
    private @Nullable WideVector reuse;
    private long high;
    private long low;

    WideSumFold(ColumnRule rule) {
        this.rule = rule;
        BigInteger max = Units.max((ScalarType) rule.column().type());
        maxHigh = max.shiftRight(Long.SIZE).longValue();
        maxLow = max.longValue();
    }

    @Override
    public Vector apply(Vector values, Contested contested, Lane lane) {
        WideVector merged = ((WideVector) values).take(contested.newest, 0, contested.keyCount, reuse);
        boolean[] nulls = merged.nulls() != null ? merged.nulls() : new boolean[contested.keyCount];
        for (int c = 0; c < contested.count; c++) {
            int key = contested.keys[c];
            boolean holdsValue = sum((WideVector) values, contested, c, lane.steps);
            nulls[key] = !holdsValue && rule.column().type().nullable();
            if (holdsValue) {
                merged.high()[key] = high;
                merged.low()[key] = low;
            }
        }
        reuse = merged;
        return new WideVector(merged.size(), merged.high(), merged.low(), nulls);
    }

    /** Returns false if the sum is null. */
    private boolean sum(WideVector values, Contested contested, int c, Step[] steps) {
        boolean holdsValue = false;
        for (int i = contested.starts[c]; i < contested.starts[c + 1]; i++) {
            int row = contested.rows[i];
            Step step = rule.meaningOf(steps[i]);
            if (!holdsValue || step == Step.SEED) {
                holdsValue = false;
                high = 0;
                low = 0;
            }
            if (step != Step.SKIP && !values.isNull(row)) {
                holdsValue = true;
                if (step == Step.RETRACT) {
                    add(negatedHigh(values.high()[row], values.low()[row]), -values.low()[row], row);
                } else if (step != Step.RETRACT_OLDEST) {
                    add(values.high()[row], values.low()[row], row);
                }
            }
        }
        return holdsValue;
    }

    /** A sum of two decimals that wraps past 128 bits still lands outside the widest type's range. */
    private void add(long addedHigh, long addedLow, int row) {
        low += addedLow;
        high += addedHigh + (Long.compareUnsigned(low, addedLow) < 0 ? 1 : 0);
        int byHigh = Long.compareUnsigned(high < 0 ? negatedHigh(high, low) : high, maxHigh);
        if (byHigh > 0 || (byHigh == 0 && Long.compareUnsigned(high < 0 ? -low : low, maxLow) > 0)) {
            throw new Contested.Failure(row, rule.overflow());
        }
    }

    private static long negatedHigh(long high, long low) {
        return low == 0 ? -high : ~high;
    }
}
