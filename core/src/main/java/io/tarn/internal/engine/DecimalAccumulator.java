package io.tarn.internal.engine;

import io.tarn.types.ScalarType;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Sums of wide decimals, and products of any, which are rounded half up at each step. Overflow always fails. */
final class DecimalAccumulator implements Accumulator {
    private final ColumnRule rule;
    private final ScalarType type;
    private final boolean isSum;
    private BigDecimal held = BigDecimal.ZERO;

    DecimalAccumulator(ColumnRule rule) {
        this.rule = rule;
        type = (ScalarType) rule.column().type();
        isSum = rule.function() == AggregateFunction.SUM;
    }

    @Override
    public void seed(Object value) {
        held = ((BigDecimal) value).setScale(type.scale(), RoundingMode.HALF_UP);
        if (held.precision() > type.precision()) {
            throw rule.overflow();
        }
    }

    @Override
    public void add(Object value) {
        seed(isSum ? held.add((BigDecimal) value) : held.multiply((BigDecimal) value));
    }

    @Override
    public void retract(Object value) {
        BigDecimal number = (BigDecimal) value;
        if (!isSum && number.signum() == 0) {
            throw ColumnRule.divisionByZero();
        }
        seed(isSum ? held.subtract(number) : held.divide(number, type.scale(), RoundingMode.HALF_UP));
    }

    @Override
    public boolean startByRetracting(Object value) {
        return isSum && start(((BigDecimal) value).negate());
    }

    @Override
    public Object result() {
        return held;
    }
}
