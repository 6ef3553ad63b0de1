package io.tarn.procedure;

import io.tarn.error.ErrorCode;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.internal.textform.TextForm;
import io.tarn.predicate.Predicate;
import io.tarn.table.Table;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The ways to name partitions in a call. */
public final class PartitionArguments {
    static final Parameter<String> PARTITIONS = Parameter.text(
            "partitions",
            "Only these partitions, as in `day=2024-01-02,city=Oslo;day=2024-01-03`: `,` is and, `;` is or.");
    static final Parameter<String> WHERE =
            Parameter.text("where", "Only the partitions that match a SQL condition on partition columns.");

    private PartitionArguments() {}

    /** A condition on partition columns, from {@link #PARTITIONS} and {@link #WHERE}. Without them all match. */
    static Predicate of(Call call, Table table) {
        List<Predicate> conditions = new ArrayList<>();
        call.find(PARTITIONS).ifPresent(text -> conditions.add(parse(table, text)));
        call.find(WHERE)
                .ifPresent(text -> conditions.add(
                        call.caller().conditions().parse(text, table.schema().partitionType())));
        return new Predicate.And(conditions);
    }

    /** Parses {@code k=v,k=v;k=v}. The table's default partition name stands for null. */
    public static Predicate parse(Table table, String text) {
        List<Predicate> alternatives = new ArrayList<>();
        for (String alternative : text.split(";", -1)) {
            alternatives.add(matching(table, pairs(alternative)));
        }
        return new Predicate.Or(alternatives);
    }

    /** Matches the partitions that have these values, given as text. The table's default partition name stands for null. */
    public static Predicate matching(Table table, Map<String, String> values) {
        List<Predicate> conditions = new ArrayList<>();
        values.forEach((key, value) -> conditions.add(condition(table, key, value)));
        return new Predicate.And(conditions);
    }

    private static Map<String, String> pairs(String text) {
        try {
            return Parameter.pairs(text);
        } catch (IllegalArgumentException e) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + text + "' names no partition. Write pairs such as k=v,k=v, with each key once.",
                    e);
        }
    }

    private static Predicate condition(Table table, String key, String value) {
        RowType type = table.schema().partitionType();
        if (type.find(key) < 0) {
            throw TarnException.invalidArgument(
                    table.name() + " is not partitioned by '" + key + "'." + Suggestions.hint(key, type.names()));
        }
        if (value.equals(LayoutOptions.DEFAULT_PARTITION_NAME.get(table.schema().options()))) {
            return Predicate.isNull(key);
        }
        return Predicate.equal(key, TextForm.parse("The partition key " + key, type.typeAt(type.indexOf(key)), value));
    }
}
