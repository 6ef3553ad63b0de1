package io.tarn.internal.engine;

import io.tarn.types.ScalarType;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** A product of decimals, rounded half up at each step. Overflow always fails. */
final class DecimalProduct implements Accumulator {
    private final ColumnRule rule;
    private final ScalarType type;
    private BigDecimal held = BigDecimal.ONE;

    DecimalProduct(ColumnRule rule) {
        this.rule = rule;
        type = (ScalarType) rule.column().type();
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
        seed(held.multiply((BigDecimal) value));
    }

    @Override
    public void retract(Object value) {
        BigDecimal divisor = (BigDecimal) value;
        if (divisor.signum() == 0) {
            throw ColumnRule.divisionByZero();
        }
        seed(held.divide(divisor, type.scale(), RoundingMode.HALF_UP));
    }

    @Override
    public Object result() {
        return held;
    }
}
