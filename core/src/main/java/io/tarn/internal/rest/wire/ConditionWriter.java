package io.tarn.internal.rest.wire;

import io.tarn.internal.json.Json;
import io.tarn.internal.schema.TypeJson;
import io.tarn.predicate.Predicate;
import io.tarn.types.RowType;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a predicate as a row filter. The protocol has no NOT, so negations go down to the leaves. */
public final class ConditionWriter {
    private final RowType columns;

    private ConditionWriter(RowType columns) {
        this.columns = columns;
    }

    public static String write(Predicate predicate, RowType columns) {
        return Json.text(new ConditionWriter(columns).tree(predicate, false));
    }

    private Object tree(Predicate predicate, boolean negated) {
        String not = negated ? "NOT_" : "";
        if (predicate instanceof Predicate.Not inner) {
            return tree(inner.operand(), !negated);
        } else if (predicate instanceof Predicate.And and) {
            return compound(negated ? "OR" : "AND", and.operands(), negated);
        } else if (predicate instanceof Predicate.Or or) {
            return compound(negated ? "AND" : "OR", or.operands(), negated);
        } else if (predicate instanceof Predicate.IsNull isNull) {
            return leaf(isNull.column(), "IS_" + not + "NULL", List.of());
        } else if (predicate instanceof Predicate.In in) {
            return leaf(in.column(), not + "IN", in.literals());
        } else if (predicate instanceof Predicate.StartsWith starts) {
            return leaf(starts.column(), not + "STARTS_WITH", List.of(starts.prefix()));
        }
        Predicate.Comparison comparison = (Predicate.Comparison) predicate;
        String function = switch (comparison.operator()) {
            case EQUAL -> negated ? "NOT_EQUAL" : "EQUAL";
            case NOT_EQUAL -> negated ? "EQUAL" : "NOT_EQUAL";
            case LESS -> negated ? "GREATER_OR_EQUAL" : "LESS_THAN";
            case LESS_OR_EQUAL -> negated ? "GREATER_THAN" : "LESS_OR_EQUAL";
            case GREATER -> negated ? "LESS_OR_EQUAL" : "GREATER_THAN";
            case GREATER_OR_EQUAL -> negated ? "LESS_THAN" : "GREATER_OR_EQUAL";
        };
        return leaf(comparison.column(), function, Collections.singletonList(comparison.literal()));
    }

    private Object compound(String function, List<Predicate> operands, boolean negated) {
        List<Object> children =
                operands.stream().map(operand -> tree(operand, negated)).toList();
        return children.size() == 1
                ? children.get(0)
                : Json.object("kind", "COMPOUND", "function", function, "children", children);
    }

    private Object leaf(String column, String function, List<?> literals) {
        int index = columns.indexOf(column);
        Object field = Json.object("index", index, "name", column, "type", TypeJson.write(columns.typeAt(index)));
        return Json.object(
                "kind",
                "LEAF",
                "transform",
                Json.object("name", "FIELD_REF", "fieldRef", field),
                "function",
                function,
                "literals",
                literals.stream().map(ConditionWriter::literal).toList());
    }

    private static Object literal(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        return value == null
                ? Json.NULL
                : value instanceof Number || value instanceof Boolean ? value : value.toString();
    }
}
