package io.tarn.internal.engine;

import io.tarn.internal.options.Option;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The options of one column, whose keys are {@code fields.<column>.<name>}. */
record ColumnOptions(String column, Map<String, String> tableOptions) {
    /** What becomes of a nested row with a null in its key. */
    enum NullKeys {
        MERGE,
        IGNORE,
        ERROR
    }

    static final String PREFIX = "fields.";
    private static final String TEMPLATE = PREFIX + "<column>.";

    static final Option<String> FUNCTION =
            Option.text(TEMPLATE + "aggregate-function", null, "The function that merges the column's values.");
    static final Option<String> SEQUENCE_GROUP = Option.text(
            TEMPLATE + "sequence-group",
            null,
            "The columns that this one orders in a partial-update table. Several may order together.");
    static final Option<Boolean> IGNORE_RETRACT =
            Option.flag(TEMPLATE + "ignore-retract", false, "Whether -U and -D rows leave the aggregate as it is.");
    static final Option<Boolean> SUM_FAILS = Option.flag(
            TEMPLATE + "sum.fail-on-overflow", true, "Whether an integer sum that overflows fails, or else wraps.");
    static final Option<Boolean> PRODUCT_FAILS = Option.flag(
            TEMPLATE + "product.fail-on-overflow",
            true,
            "Whether an integer product that overflows fails, or else wraps.");
    static final Option<Boolean> DISTINCT =
            Option.flag(TEMPLATE + "distinct", false, "Whether collect and listagg leave out repeats.");
    static final Option<String> DELIMITER =
            Option.text(TEMPLATE + "list-agg-delimiter", ",", "What listagg puts between values.");
    static final Option<String> TIME_FIELD = Option.text(
            TEMPLATE + "ts-field", null, "The member that merge_map_with_keytime compares; by default the last.");
    static final Option<String> NESTED_KEY =
            Option.text(TEMPLATE + "nested-key", "", "The members that identify a nested row.");
    static final Option<String> NESTED_SEQUENCE = Option.text(
            TEMPLATE + "nested-sequence-field", "", "The members that order the nested rows of one nested key.");
    static final Option<NullKeys> NULL_KEYS = Option.choice(
            TEMPLATE + "nested-key-null-strategy",
            NullKeys.MERGE,
            "What becomes of a nested row with a null in its key.");
    static final Option<Integer> COUNT_LIMIT =
            Option.integer(TEMPLATE + "count-limit", null, 0, "The most rows that nested_update keeps.");

    static final List<Option<?>> ALL = List.of(
            FUNCTION,
            SEQUENCE_GROUP,
            IGNORE_RETRACT,
            SUM_FAILS,
            PRODUCT_FAILS,
            DISTINCT,
            DELIMITER,
            TIME_FIELD,
            NESTED_KEY,
            NESTED_SEQUENCE,
            NULL_KEYS,
            COUNT_LIMIT);

    /** The option that a key sets for some column, if any. */
    static @Nullable Option<?> declaring(String key) {
        for (Option<?> option : ALL) {
            if (columnIn(key, option) != null) {
                return option;
            }
        }
        return null;
    }

    /** The column for which a key sets an option; null if the key is not that option's. */
    static @Nullable String columnIn(String key, Option<?> option) {
        int end = key.length() - nameOf(option).length() - 1;
        return end > PREFIX.length() && key.startsWith(PREFIX) && key.endsWith("." + nameOf(option))
                ? key.substring(PREFIX.length(), end)
                : null;
    }

    static String nameOf(Option<?> option) {
        return option.key().substring(TEMPLATE.length());
    }

    String keyOf(Option<?> option) {
        return PREFIX + column + "." + nameOf(option);
    }

    <T> Optional<T> find(Option<T> option) {
        String text = tableOptions.getOrDefault(keyOf(option), option.defaultText());
        return text == null ? Optional.empty() : Optional.of(option.parse(keyOf(option), text));
    }

    <T> T get(Option<T> option) {
        return find(option).orElseThrow();
    }

    /** The positions in a nested row of the members that an option lists. */
    int[] members(Option<String> option, RowType row) {
        return EngineOptions.names(find(option).orElse("")).stream()
                .mapToInt(name -> EngineOptions.indexIn(row, name, keyOf(option)))
                .toArray();
    }
}
