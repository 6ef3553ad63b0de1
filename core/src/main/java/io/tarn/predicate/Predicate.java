package io.tarn.predicate;

import io.tarn.data.Batch;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition on top-level columns, with SQL's meaning: a comparison with null is neither true nor false, -0.0 equals
 * 0.0, and NaN equals itself and is above every other number.
 *
 * <p>Literals are of the classes that {@link io.tarn.data.Values} lists. They are compared by value, so an INT column
 * may be compared with 2.5 or with a number beyond its range.
 */
public sealed interface Predicate extends Serializable {
    enum Operator {
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL
    }

    record Comparison(
            String column, Operator operator, @Nullable Object literal) implements Predicate {}

    record In(String column, List<@Nullable Object> literals) implements Predicate {}

    record StartsWith(String column, String prefix) implements Predicate {}

    record IsNull(String column) implements Predicate {}

    record Not(Predicate operand) implements Predicate {}

    /** True when it has no operands. */
    record And(List<Predicate> operands) implements Predicate {}

    /** False when it has no operands. */
    record Or(List<Predicate> operands) implements Predicate {}

    static Predicate equal(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.EQUAL, literal);
    }

    static Predicate notEqual(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.NOT_EQUAL, literal);
    }

    static Predicate less(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.LESS, literal);
    }

    static Predicate lessOrEqual(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.LESS_OR_EQUAL, literal);
    }

    static Predicate greater(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.GREATER, literal);
    }

    static Predicate greaterOrEqual(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.GREATER_OR_EQUAL, literal);
    }

    /** Both ends are included. */
    static Predicate between(String column, Object low, Object high) {
        return and(greaterOrEqual(column, low), lessOrEqual(column, high));
    }

    static Predicate in(String column, Collection<?> literals) {
        return new In(column, Collections.unmodifiableList(new ArrayList<>(literals)));
    }

    /** Matches the rows that have the values of any of these in the columns of the same names, nulls included. */
    static Predicate anyOf(Batch rows) {
        List<String> names = rows.type().names();
        List<Predicate> alternatives = new ArrayList<>();
        for (List<@Nullable Object> values : rows.rows()) {
            List<Predicate> conditions = new ArrayList<>();
            for (int i = 0; i < names.size(); i++) {
                conditions.add(values.get(i) == null ? isNull(names.get(i)) : equal(names.get(i), values.get(i)));
            }
            alternatives.add(new And(conditions));
        }
        return new Or(alternatives);
    }

    static Predicate startsWith(String column, String prefix) {
        return new StartsWith(column, prefix);
    }

    static Predicate isNull(String column) {
        return new IsNull(column);
    }

    static Predicate isNotNull(String column) {
        return not(isNull(column));
    }

    static Predicate not(Predicate operand) {
        return new Not(operand);
    }

    static Predicate and(Predicate... operands) {
        return new And(List.of(operands));
    }

    static Predicate or(Predicate... operands) {
        return new Or(List.of(operands));
    }
}
