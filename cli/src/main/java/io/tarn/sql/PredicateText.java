package io.tarn.sql;

import io.tarn.predicate.Predicate;
import io.tarn.sql.parse.Quotes;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a filter for people to read. */
public final class PredicateText {
    private PredicateText() {}

    public static String all(List<Predicate> conditions) {
        return join(conditions, " AND ");
    }

    private static String of(Predicate predicate) {
        if (predicate instanceof Predicate.Comparison comparison) {
            return comparison.column() + " " + symbol(comparison.operator()) + " " + literal(comparison.literal());
        }
        if (predicate instanceof Predicate.In in) {
            return in.column()
                    + in.literals().stream()
                            .map(PredicateText::literal)
                            .collect(Collectors.joining(", ", " IN (", ")"));
        }
        if (predicate instanceof Predicate.StartsWith startsWith) {
            return "starts_with(" + startsWith.column() + ", " + literal(startsWith.prefix()) + ")";
        }
        if (predicate instanceof Predicate.IsNull isNull) {
            return isNull.column() + " IS NULL";
        }
        if (predicate instanceof Predicate.Not not) {
            return not.operand() instanceof Predicate.IsNull isNull
                    ? isNull.column() + " IS NOT NULL"
                    : "NOT (" + of(not.operand()) + ")";
        }
        return predicate instanceof Predicate.And and
                ? "(" + all(and.operands()) + ")"
                : "(" + join(((Predicate.Or) predicate).operands(), " OR ") + ")";
    }

    private static String join(List<Predicate> operands, String word) {
        return operands.stream().map(PredicateText::of).collect(Collectors.joining(word));
    }

    private static String symbol(Predicate.Operator operator) {
        return switch (operator) {
            case EQUAL -> "=";
            case NOT_EQUAL -> "<>";
            case LESS -> "<";
            case LESS_OR_EQUAL -> "<=";
            case GREATER -> ">";
            case GREATER_OR_EQUAL -> ">=";
        };
    }

    private static String literal(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return "x'" + HexFormat.of().formatHex(bytes) + "'";
        }
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        }
        return Quotes.text(value.toString());
    }
}
