package io.tarn.testing.model;

import io.tarn.testing.TableFixtures;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** How a model merges a key's rows, one at a time. Rows are maps by field id. */
enum Merging {
    APPEND(""),
    DEDUPLICATE("merge-engine=deduplicate"),
    SEQUENCE_FIELD("sequence.field=g"),
    FIRST_ROW("merge-engine=first-row"),
    PARTIAL_UPDATE("merge-engine=partial-update partial-update.remove-record-on-delete=true"),
    SEQUENCE_GROUP("merge-engine=partial-update fields.g.sequence-group=s"),
    AGGREGATION(
            "merge-engine=aggregation fields.s.aggregate-function=sum fields.g.aggregate-function=min aggregation.remove-record-on-delete=true");

    private final String options;

    Merging(String options) {
        this.options = options;
    }

    Map<String, String> options() {
        return options.isEmpty() ? Map.of() : TableFixtures.options(options);
    }

    Map<Integer, Object> merge(Map<Integer, Object> held, Map<Integer, Object> row) {
        return switch (this) {
            case APPEND, DEDUPLICATE -> row;
            case FIRST_ROW -> held;
            case SEQUENCE_FIELD -> isLate(held, row) ? held : row;
            default -> mergeColumns(held, row);
        };
    }

    private Map<Integer, Object> mergeColumns(Map<Integer, Object> held, Map<Integer, Object> row) {
        Map<Integer, Object> merged = new HashMap<>(row);
        held.forEach((column, value) -> merged.computeIfAbsent(column, absent -> value));
        merged.put(RandomTable.PARTITION, held.get(RandomTable.PARTITION));
        if (this == SEQUENCE_GROUP) {
            Map<Integer, Object> group = row.get(RandomTable.ORDER) == null || isLate(held, row) ? held : row;
            merged.put(RandomTable.ORDER, group.get(RandomTable.ORDER));
            merged.put(RandomTable.AMOUNT, group.get(RandomTable.AMOUNT));
        } else if (this == AGGREGATION) {
            merged.put(RandomTable.ORDER, fold(held, row, RandomTable.ORDER, Math::min));
            merged.put(RandomTable.AMOUNT, fold(held, row, RandomTable.AMOUNT, Long::sum));
        }
        return merged;
    }

    private static boolean isLate(Map<Integer, Object> held, Map<Integer, Object> row) {
        return held.get(RandomTable.ORDER) instanceof Number old
                && !(row.get(RandomTable.ORDER) instanceof Number given && given.longValue() >= old.longValue());
    }

    private static Long fold(
            Map<Integer, Object> held,
            Map<Integer, Object> row,
            int column,
            java.util.function.BinaryOperator<Long> function) {
        return Stream.of(held.get(column), row.get(column))
                .filter(Objects::nonNull)
                .map(value -> ((Number) value).longValue())
                .reduce(function)
                .orElse(null);
    }
}
