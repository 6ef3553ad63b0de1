package io.tarn.internal.rest.wire;

import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.policy.RowCondition;
import io.tarn.internal.policy.Transform;
import io.tarn.predicate.Predicate;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one row filter. What a {@link Predicate} cannot say becomes a computed column that it tests. */
final class ConditionJson {
    private static final int MAX_DEPTH = 400;
    private static final String NOT = "NOT_";

    private final RowType columns;
    private final Map<String, Transform> computed = new LinkedHashMap<>();
    private final Set<String> read = new LinkedHashSet<>();

    private ConditionJson(RowType columns) {
        this.columns = columns;
    }

    static RowCondition read(JsonObject json, RowType columns) {
        ConditionJson reader = new ConditionJson(columns);
        Predicate predicate = reader.predicate(json, 0);
        return new RowCondition(predicate, reader.computed, reader.read);
    }

    private Predicate predicate(JsonObject json, int depth) {
        if (depth > MAX_DEPTH) {
            throw new TarnException(ErrorCode.LIMIT_EXCEEDED, "It is nested more than " + MAX_DEPTH + " deep.");
        }
        String kind = json.text("kind");
        String function = json.text("function");
        if (kind.equals("LEAF")) {
            return leaf(
                    function,
                    json.object("transform"),
                    json.findValue("literals") == null ? List.of() : json.list("literals"));
        }
        if (!kind.equals("COMPOUND") || !(function.equals("AND") || function.equals("OR"))) {
            throw unknown(kind + " " + function);
        }
        List<Predicate> children = json.list("children").stream()
                .map(child -> predicate(JsonObject.of(child), depth + 1))
                .toList();
        return function.equals("AND") ? new Predicate.And(children) : new Predicate.Or(children);
    }

    private Predicate leaf(String function, JsonObject transform, List<?> trees) {
        Transform value = new TransformJson(columns).read(transform);
        read.addAll(value.columns());
        Supplier<String> column = () -> transform.text("name").equals("FIELD_REF")
                ? value.columns().iterator().next()
                : compute(value);
        DataType literalType = value.type() instanceof ArrayType array ? array.element() : value.type();
        List<@Nullable Object> literals = new ArrayList<>();
        trees.forEach(tree -> literals.add(TransformJson.literal(literalType, tree)));
        Predicate positive = switch (function) {
            case "TRUE" -> Predicate.and();
            case "FALSE" -> Predicate.or();
            case "IS_NULL" -> Predicate.isNull(column.get());
            case "IS_NOT_NULL" -> Predicate.isNotNull(column.get());
            case "IS_NAN" ->
                test(
                        value,
                        value.type().kind().isFloatingPoint(),
                        number -> Double.isNaN(((Number) number).doubleValue()));
            case "EQUAL", "NOT_EQUAL" -> Predicate.equal(column.get(), only(literals));
            case "LESS_THAN" -> Predicate.less(column.get(), only(literals));
            case "LESS_OR_EQUAL" -> Predicate.lessOrEqual(column.get(), only(literals));
            case "GREATER_THAN" -> Predicate.greater(column.get(), only(literals));
            case "GREATER_OR_EQUAL" -> Predicate.greaterOrEqual(column.get(), only(literals));
            case "IN", "NOT_IN" -> Predicate.in(column.get(), literals);
            case "BETWEEN", "NOT_BETWEEN" -> between(column.get(), literals);
            case "STARTS_WITH", "NOT_STARTS_WITH" -> textTest(value, literals, String::startsWith);
            case "ENDS_WITH", "NOT_ENDS_WITH" -> textTest(value, literals, String::endsWith);
            case "CONTAINS", "NOT_CONTAINS" -> textTest(value, literals, String::contains);
            case "LIKE", "NOT_LIKE" -> textTest(value, literals, TextFunctions::like);
            case "ARRAY_CONTAINS" -> arrayTest(value, Collections.singletonList(only(literals)), List::containsAll);
            case "ARRAY_CONTAINS_ALL" -> arrayTest(value, literals, List::containsAll);
            case "ARRAYS_OVERLAP" ->
                arrayTest(value, literals, (elements, wanted) -> !Collections.disjoint(elements, wanted));
            default -> throw unknown(function);
        };
        if (!function.startsWith(NOT)) {
            return positive;
        }
        // No negation lets a null value or a null literal pass.
        return literals.contains(null)
                ? Predicate.or()
                : Predicate.and(Predicate.isNotNull(column.get()), Predicate.not(positive));
    }

    private static Predicate between(String column, List<@Nullable Object> literals) {
        requireCount(literals, 2);
        return Predicate.and(
                Predicate.greaterOrEqual(column, literals.get(0)), Predicate.lessOrEqual(column, literals.get(1)));
    }

    private Predicate textTest(Transform value, List<@Nullable Object> literals, BiPredicate<String, String> test) {
        Object literal = only(literals);
        return test(
                value,
                value.type().kind().isText(),
                text -> literal != null && test.test((String) text, (String) literal));
    }

    private Predicate arrayTest(
            Transform value, List<@Nullable Object> literals, BiPredicate<List<Object>, List<Object>> test) {
        DataType element = value.type() instanceof ArrayType array ? array.element() : value.type();
        Vector typed = Values.vector(element, literals);
        List<Object> wanted = IntStream.range(0, typed.size())
                .mapToObj(row -> Values.get(element, typed, row))
                .toList();
        return test(
                value,
                value.type() instanceof ArrayType,
                elements -> test.test(
                        ((List<?>) elements)
                                .stream()
                                        .filter(Objects::nonNull)
                                        .map(Object.class::cast)
                                        .toList(),
                        wanted));
    }

    private Predicate test(Transform value, boolean isOfRightType, Function<Object, Boolean> test) {
        if (!isOfRightType) {
            throw new IllegalArgumentException("its function cannot test a value of the type "
                    + value.type().withNullable(true));
        }
        return Predicate.equal(
                compute(Transform.strict(DataTypes.BOOLEAN, List.of(value), values -> test.apply(values.get(0)))),
                true);
    }

    private String compute(Transform value) {
        String name = "_computed_" + computed.size();
        while (columns.find(name) >= 0) {
            name += "_";
        }
        computed.put(name, value);
        return name;
    }

    private static @Nullable Object only(List<@Nullable Object> literals) {
        requireCount(literals, 1);
        return literals.get(0);
    }

    private static void requireCount(List<?> literals, int count) {
        if (literals.size() != count) {
            throw new IllegalArgumentException("a function has " + literals.size() + " literals, not " + count);
        }
    }

    private static TarnException unknown(String function) {
        return TarnException.unsupported("Tarn does not know the function '" + function + "'.");
    }
}
