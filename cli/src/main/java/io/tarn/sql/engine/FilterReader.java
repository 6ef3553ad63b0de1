package io.tarn.sql.engine;

import io.tarn.predicate.Predicate;
import io.tarn.predicate.Predicate.Operator;
import io.tarn.sql.parse.Cursor;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Script;
import io.tarn.sql.parse.Source;
import io.tarn.sql.parse.Token;
import io.tarn.types.Field;
import io.tarn.types.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a bound filter as DuckDB prints it, where every cast and collation is explicit and every operation has brackets.
 * Only a bare column against a constant of the column's own type is understood.
 */
final class FilterReader {
    private static final Map<String, Operator> OPERATORS = Map.of(
            "=", Operator.EQUAL,
            "!=", Operator.NOT_EQUAL,
            "<", Operator.LESS,
            "<=", Operator.LESS_OR_EQUAL,
            ">", Operator.GREATER,
            ">=", Operator.GREATER_OR_EQUAL);

    private final TableScan scan;

    FilterReader(TableScan scan) {
        this.scan = scan;
    }

    /** Conditions that every row which passes the filter meets. */
    List<Predicate> conditions(List<Token> filter) {
        List<List<Token>> parts = operands(unwrap(filter), "AND");
        if (parts.size() > 1) {
            return parts.stream().flatMap(part -> conditions(part).stream()).toList();
        }
        Predicate exact = exact(filter, 0);
        return exact == null ? List.of() : List.of(exact);
    }

    /** The predicate that is true, false and null exactly where the expression is. */
    private @Nullable Predicate exact(List<Token> expression, int depth) {
        List<Token> tokens = unwrap(expression);
        if (tokens.isEmpty() || depth > Script.MAX_DEPTH) {
            return null;
        }
        for (String word : List.of("OR", "AND")) {
            List<List<Token>> parts = operands(tokens, word);
            if (parts.size() > 1) {
                List<Predicate> operands = new ArrayList<>();
                for (List<Token> part : parts) {
                    Predicate operand = exact(part, depth + 1);
                    if (operand == null) {
                        return null;
                    }
                    operands.add(operand);
                }
                return word.equals("OR") ? new Predicate.Or(operands) : new Predicate.And(operands);
            }
        }
        if (tokens.get(0).is("NOT")) {
            return negate(exact(tokens.subList(1, tokens.size()), depth + 1));
        }
        Cursor cursor = new Cursor(new Fragment(Source.of(""), tokens));
        Predicate test = test(cursor);
        return cursor.atEnd() ? test : null;
    }

    private @Nullable Predicate test(Cursor cursor) {
        boolean prefix = cursor.accept("prefix", "(") || cursor.accept("starts_with", "(");
        int index = scan.columnOf(cursor.next());
        if (index < 0) {
            return null;
        }
        Field column = scan.visibleType().field(index);
        if (!column.equals(scan.relation().scan().outputType().field(index))) {
            return null;
        }
        if (prefix) {
            return cursor.accept(",")
                            && PlanLiterals.read(cursor, column.type()) instanceof String start
                            && cursor.accept(")")
                    ? Predicate.startsWith(column.name(), start)
                    : null;
        }
        if (cursor.atEnd()) {
            return column.type().kind() == TypeKind.BOOLEAN ? Predicate.equal(column.name(), true) : null;
        }
        if (cursor.accept("IS")) {
            return cursor.accept("NOT") ? negate(is(cursor, column)) : is(cursor, column);
        }
        if (cursor.accept("IN", "(")) {
            return in(cursor, column);
        }
        if (cursor.accept("BETWEEN")) {
            Object low = PlanLiterals.read(cursor, column.type());
            Object high = cursor.accept("AND") ? PlanLiterals.read(cursor, column.type()) : null;
            return low == null || high == null ? null : Predicate.between(column.name(), low, high);
        }
        String symbol = cursor.next().value() + (cursor.accept("=") ? "=" : "");
        Operator operator = OPERATORS.get(symbol);
        Object literal = PlanLiterals.read(cursor, column.type());
        return operator == null || literal == null ? null : new Predicate.Comparison(column.name(), operator, literal);
    }

    private static @Nullable Predicate is(Cursor cursor, Field column) {
        if (cursor.accept("NULL")) {
            return Predicate.isNull(column.name());
        }
        Object literal = cursor.accept("DISTINCT", "FROM") ? PlanLiterals.read(cursor, column.type()) : null;
        return literal == null
                ? null
                : Predicate.or(Predicate.isNull(column.name()), Predicate.notEqual(column.name(), literal));
    }

    private static @Nullable Predicate in(Cursor cursor, Field column) {
        List<Object> literals = new ArrayList<>();
        do {
            Object literal = PlanLiterals.read(cursor, column.type());
            if (literal == null) {
                return null;
            }
            literals.add(literal);
        } while (cursor.accept(","));
        return cursor.accept(")") ? Predicate.in(column.name(), literals) : null;
    }

    private static @Nullable Predicate negate(@Nullable Predicate operand) {
        return operand == null ? null : Predicate.not(operand);
    }

    /** The operands of a chain of AND or of OR; none unless each is a name, a bracket or a call. */
    private static List<List<Token>> operands(List<Token> tokens, String word) {
        List<List<Token>> operands = new ArrayList<>();
        int start = 0;
        while (start < tokens.size()) {
            int end = tokens.get(start).kind() == Token.Kind.WORD ? start + 1 : start;
            end = end < tokens.size() && tokens.get(end).is("(") ? afterBrackets(tokens, end) : end;
            if (end == start || (end < tokens.size() && !tokens.get(end).is(word))) {
                return List.of();
            }
            operands.add(tokens.subList(start, end));
            start = end + 1;
        }
        return operands;
    }

    private static List<Token> unwrap(List<Token> tokens) {
        List<Token> inner = tokens;
        while (inner.size() > 1 && inner.get(0).is("(") && afterBrackets(inner, 0) == inner.size()) {
            inner = inner.subList(1, inner.size() - 1);
        }
        return inner;
    }

    private static int afterBrackets(List<Token> tokens, int open) {
        int end = open;
        int depth = 0;
        do {
            depth += tokens.get(end++).nesting();
        } while (depth > 0 && end < tokens.size());
        return end;
    }
}
