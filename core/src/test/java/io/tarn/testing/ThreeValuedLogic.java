package io.tarn.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.predicate.Predicate;
import io.tarn.types.RowType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/** Evaluates predicates one row at a time, straight from SQL's definitions, as the oracle for filters. */
public final class ThreeValuedLogic {
    /** Ordered so that AND is the least operand, and OR the greatest. */
    private enum Truth {
        FALSE,
        UNKNOWN,
        TRUE;

        static Truth of(boolean value) {
            return value ? TRUE : FALSE;
        }
    }

    private final RowType type;
    private final List<?> row;

    private ThreeValuedLogic(RowType type, List<?> row) {
        this.type = type;
        this.row = row;
    }

    public static boolean holds(Predicate predicate, RowType type, List<?> row) {
        return new ThreeValuedLogic(type, row).evaluate(predicate) == Truth.TRUE;
    }

    private Truth evaluate(Predicate predicate) {
        if (predicate instanceof Predicate.Not not) {
            Truth operand = evaluate(not.operand());
            return operand == Truth.UNKNOWN ? operand : Truth.of(operand == Truth.FALSE);
        }
        if (predicate instanceof Predicate.And and) {
            return and.operands().stream()
                    .map(this::evaluate)
                    .min(Truth::compareTo)
                    .orElse(Truth.TRUE);
        }
        if (predicate instanceof Predicate.Or or) {
            return or.operands().stream()
                    .map(this::evaluate)
                    .max(Truth::compareTo)
                    .orElse(Truth.FALSE);
        }
        if (predicate instanceof Predicate.In in) {
            return evaluate(new Predicate.Or(in.literals().stream()
                    .map(literal -> Predicate.equal(in.column(), literal))
                    .toList()));
        }
        if (predicate instanceof Predicate.IsNull isNull) {
            return Truth.of(value(isNull.column()) == null);
        }
        if (predicate instanceof Predicate.StartsWith startsWith) {
            return value(startsWith.column()) instanceof String text
                    ? Truth.of(text.startsWith(startsWith.prefix()))
                    : Truth.UNKNOWN;
        }
        return evaluateComparison((Predicate.Comparison) predicate);
    }

    private Truth evaluateComparison(Predicate.Comparison comparison) {
        Object value = value(comparison.column());
        if (value == null || comparison.literal() == null) {
            return Truth.UNKNOWN;
        }
        int order = compare(value, comparison.literal());
        return Truth.of(
                switch (comparison.operator()) {
                    case EQUAL -> order == 0;
                    case NOT_EQUAL -> order != 0;
                    case LESS -> order < 0;
                    case LESS_OR_EQUAL -> order <= 0;
                    case GREATER -> order > 0;
                    case GREATER_OR_EQUAL -> order >= 0;
                });
    }

    private Object value(String column) {
        return row.get(type.indexOf(column));
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object value, Object literal) {
        if (value instanceof Float || value instanceof Double) {
            // Adding zero turns -0.0 into 0.0.
            return Double.compare(((Number) value).doubleValue() + 0.0, ((Number) literal).doubleValue() + 0.0);
        }
        if (value instanceof Number) {
            return new BigDecimal(value.toString()).compareTo(new BigDecimal(literal.toString()));
        }
        if (value instanceof String text) {
            return compare(text.getBytes(UTF_8), ((String) literal).getBytes(UTF_8));
        }
        return value instanceof byte[] bytes
                ? Arrays.compareUnsigned(bytes, (byte[]) literal)
                : ((Comparable<Object>) value).compareTo(literal);
    }
}
