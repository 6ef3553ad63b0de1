package io.tarn.sql.parse;

import io.tarn.error.ErrorCode;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.textform.TextForm;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.predicate.Predicate;
import io.tarn.predicate.Predicate.Operator;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.Map;
import java.util.Optional;

/** Parses a condition that compares columns with constants. */
public final class Condition {
    private static final int MAX_DEPTH = 100;
    private static final Map<String, Operator> OPERATORS = Map.of(
            "=", Operator.EQUAL,
            "<>", Operator.NOT_EQUAL,
            "!=", Operator.NOT_EQUAL,
            "<", Operator.LESS,
            "<=", Operator.LESS_OR_EQUAL,
            ">", Operator.GREATER,
            ">=", Operator.GREATER_OR_EQUAL);

    private final Cursor cursor;
    private final RowType columns;
    private final String noun;

    private Condition(String text, RowType columns, String noun) {
        this.noun = noun;
        cursor = new Cursor(Script.expression(new Source(text, "The condition")));
        this.columns = columns;
    }

    /** The noun is what messages call one of the columns */
    public static Predicate parse(String text, RowType columns, String noun) {
        Condition parser = new Condition(text, columns, noun);
        Predicate condition = parser.disjunction(0);
        parser.cursor.expectEnd();
        return condition;
    }

    private Predicate disjunction(int depth) {
        return new Predicate.Or(cursor.separated(
                () -> new Predicate.And(cursor.separated(() -> factor(depth), "AND")), "OR"));
    }

    private Predicate factor(int depth) {
        if (depth > MAX_DEPTH) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED, "The condition is nested more than " + MAX_DEPTH + " deep. Simplify it.");
        }
        if (cursor.accept("NOT")) {
            return Predicate.not(factor(depth + 1));
        }
        if (cursor.accept("(")) {
            Predicate inner = disjunction(depth + 1);
            cursor.expect(")");
            return inner;
        }
        Field column = column();
        if (cursor.accept("IS")) {
            boolean negated = cursor.accept("NOT");
            cursor.expect("NULL");
            return negated ? Predicate.isNotNull(column.name()) : Predicate.isNull(column.name());
        }
        return cursor.accept("NOT") ? Predicate.not(test(column)) : test(column);
    }

    private Field column() {
        String name = cursor.identifier("a " + noun);
        int index = ColumnMatch.find(columns, name);
        if (index < 0) {
            throw TarnException.invalidArgument("The condition names '" + name + "', which is not a " + noun + "."
                    + Suggestions.hint(name, columns.names()));
        }
        return columns.field(index);
    }

    private Predicate test(Field column) {
        if (cursor.accept("IN")) {
            return Predicate.in(
                    column.name(),
                    cursor.list(() -> value(column)).stream()
                            .map(value -> value.orElse(null))
                            .toList());
        }
        if (cursor.accept("BETWEEN")) {
            Predicate low = compare(column, Operator.GREATER_OR_EQUAL);
            cursor.expect("AND");
            return Predicate.and(low, compare(column, Operator.LESS_OR_EQUAL));
        }
        Operator operator = OPERATORS.get(cursor.peek().value());
        Operator longer = OPERATORS.get(cursor.peek().value() + cursor.peek(1).value());
        if (longer != null && cursor.peek(1).kind() == Token.Kind.SYMBOL) {
            operator = longer;
            cursor.next();
        }
        if (operator == null || cursor.peek().kind() != Token.Kind.SYMBOL) {
            throw cursor.expected("a comparison, IN, BETWEEN or IS NULL");
        }
        cursor.next();
        return compare(column, operator);
    }

    private Predicate compare(Field column, Operator operator) {
        return new Predicate.Comparison(column.name(), operator, value(column).orElse(null));
    }

    private Optional<Object> value(Field column) {
        return Optional.ofNullable(CallParser.constant(cursor))
                .map(text -> TextForm.parse("The condition on " + column.name(), column.type(), text));
    }
}
