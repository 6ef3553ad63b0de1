package io.tarn.internal.rest.wire;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.policy.RowCondition;
import io.tarn.internal.policy.RowPolicy;
import io.tarn.internal.policy.Transform;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Row filters and column masks, which travel as JSON inside strings. Every fault in one is a {@link TarnException}:
 * {@code UNSUPPORTED} for an unknown function or transform, and otherwise mostly {@code INVALID_ARGUMENT}.
 */
public final class PolicyJson {
    private PolicyJson() {}

    /** Filters that must all hold, and masks by column. */
    public static RowPolicy policy(List<String> filters, Map<String, String> spelledMasks, RowType columns) {
        if (filters.isEmpty() && spelledMasks.isEmpty()) {
            return RowPolicy.NONE;
        }
        Map<String, Transform> masks = new TreeMap<>();
        spelledMasks.forEach((column, mask) -> masks.put(column, mask(mask, column, columns)));
        return new RowPolicy(
                columns,
                filters.stream().map(filter -> filter(filter, columns)).toList(),
                masks,
                filters.stream().sorted().toList() + " " + new TreeMap<>(spelledMasks));
    }

    /** Checks a row filter against a table's columns, and returns the names of those that it reads. */
    public static Set<String> checkFilter(String json, RowType columns) {
        return filter(json, columns).columns();
    }

    /** Checks the mask of a column, and returns the names of the columns that it reads. */
    public static Set<String> checkMask(String json, String column, RowType columns) {
        return mask(json, column, columns).columns();
    }

    public static RowCondition filter(String json, RowType columns) {
        return parse("the row filter", json, tree -> {
            RowCondition condition = ConditionJson.read(tree, columns);
            condition.bind(columns);
            return condition;
        });
    }

    /** What readers get in place of a column, in its type. */
    public static Transform mask(String json, String column, RowType columns) {
        return parse("the mask of column '" + column + "'", json, tree -> {
            DataType type = columns.typeAt(columns.indexOf(column));
            return tree.text("name").equals("NULL")
                    ? Transform.constant(type.withNullable(true), null)
                    : new TransformJson(columns).read(tree).castTo(type);
        });
    }

    private static <T> T parse(String what, String json, Function<JsonObject, T> read) {
        try {
            return read.apply(JsonObject.parse(json));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot use " + what + ": " + e.getMessage() + ". Correct the policy.",
                    e);
        } catch (TarnException e) {
            throw e.at("Cannot use " + what);
        }
    }
}
