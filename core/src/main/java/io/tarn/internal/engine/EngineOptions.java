package io.tarn.internal.engine;

import static io.tarn.internal.options.Option.refusal;

import io.tarn.data.RowKind;
import io.tarn.error.Suggestions;
import io.tarn.internal.options.Option;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The options that decide how the versions of a key merge. */
public final class EngineOptions {
    enum Kind {
        DEDUPLICATE,
        PARTIAL_UPDATE,
        AGGREGATION,
        FIRST_ROW
    }

    enum SortOrder {
        ASCENDING,
        DESCENDING
    }

    static final Option<Kind> ENGINE =
            Option.choice("merge-engine", Kind.DEDUPLICATE, "What the rows written under one key add up to.");
    static final Option<String> SEQUENCE_FIELD =
            Option.text("sequence.field", "", "The columns that order a key's rows, in place of the order of writing.");
    static final Option<SortOrder> SEQUENCE_ORDER = Option.choice(
            "sequence.field.sort-order", SortOrder.ASCENDING, "With descending, the least sequence value is newest.");
    static final Option<String> ROW_KIND_FIELD =
            Option.text("rowkind.field", "", "A text column that gives each written row's kind: +I, -U, +U or -D.");
    static final Option<Boolean> IGNORE_DELETE =
            Option.flag("ignore-delete", false, "Whether writers drop -D and -U rows.");
    static final Option<Boolean> IGNORE_UPDATE_BEFORE =
            Option.flag("ignore-update-before", false, "Whether writers drop -U rows.");
    static final Option<Boolean> PARTIAL_UPDATE_REMOVES = Option.flag(
            "partial-update.remove-record-on-delete", false, "Whether -D removes a partial-update table's row.");
    static final Option<String> REMOVING_SEQUENCES = Option.text(
            "partial-update.remove-record-on-sequence-group",
            "",
            "The sequence columns of the groups in which a -D that is not late removes the row.");
    static final Option<Boolean> AGGREGATION_REMOVES = Option.flag(
            "aggregation.remove-record-on-delete",
            false,
            "Whether -D removes an aggregation table's row, rather than retracting values.");
    static final Option<String> DEFAULT_FUNCTION = Option.text(
            "fields.default-aggregate-function", "last_non_null_value", "The function of columns that name none.");

    public static final List<Option<?>> ALL = Stream.concat(
                    Stream.<Option<?>>of(
                            ENGINE,
                            SEQUENCE_FIELD,
                            SEQUENCE_ORDER,
                            ROW_KIND_FIELD,
                            IGNORE_DELETE,
                            IGNORE_UPDATE_BEFORE,
                            PARTIAL_UPDATE_REMOVES,
                            REMOVING_SEQUENCES,
                            AGGREGATION_REMOVES,
                            DEFAULT_FUNCTION),
                    ColumnOptions.ALL.stream())
            .toList();

    private static final List<String> IGNORE_DELETE_SPELLINGS = List.of(
            IGNORE_DELETE.key(),
            "first-row.ignore-delete",
            "deduplicate.ignore-delete",
            "partial-update.ignore-delete");

    private EngineOptions() {}

    /** Whether an option decides what stored rows mean, so that all readers and writers must agree on it. */
    public static boolean decidesMerge(String key) {
        return Stream.of(
                                ENGINE,
                                SEQUENCE_FIELD,
                                SEQUENCE_ORDER,
                                PARTIAL_UPDATE_REMOVES,
                                REMOVING_SEQUENCES,
                                AGGREGATION_REMOVES,
                                DEFAULT_FUNCTION)
                        .anyMatch(option -> option.key().equals(key))
                || ColumnOptions.declaring(key) != null;
    }

    /** Spells out that sums and products fail on overflow, since Paimon would otherwise let them wrap. */
    public static TableSchema withSafeDefaults(TableSchema schema) {
        Map<String, String> added = new LinkedHashMap<>();
        for (ColumnRule rule : MergeRules.of(schema).columns()) {
            if (rule.function().isArithmetic() && rule.column().type().kind().isInteger()) {
                added.put(rule.options().keyOf(rule.overflowOption()), "true");
            }
        }
        added.keySet().removeAll(schema.options().keySet());
        return schema.withOptions(added);
    }

    /** Whether a key's row is replaced whole, so that it can move to another partition. */
    public static boolean replacesRows(TableSchema schema) {
        return kind(schema) == Kind.DEDUPLICATE;
    }

    /** Whether nothing is left of a key after a row of this kind, whatever it held. */
    public static boolean removesRow(TableSchema schema, RowKind kind) {
        MergeRules rules = MergeRules.of(schema);
        return !rules.ignoresDeletes()
                && (replacesRows(schema)
                        ? RowKind.retracts(kind.code())
                        : kind == RowKind.DELETE
                                && rules.removesOnDelete()
                                && rules.groups().isEmpty());
    }

    static Kind kind(TableSchema schema) {
        return schema.hasPrimaryKey() ? ENGINE.get(schema.options()) : Kind.DEDUPLICATE;
    }

    static List<String> sequenceFields(TableSchema schema) {
        return names(SEQUENCE_FIELD.get(schema.options()));
    }

    public static boolean ignoresDeletes(TableSchema schema) {
        for (String key : IGNORE_DELETE_SPELLINGS) {
            String value = schema.options().get(key);
            if (value != null) {
                return IGNORE_DELETE.parse(key, value);
            }
        }
        return false;
    }

    /** Unlike {@link Option#names}, this keeps blank names, so that they are refused. */
    static List<String> names(String commaSeparated) {
        return commaSeparated.isBlank()
                ? List.of()
                : Arrays.stream(commaSeparated.split(",", -1))
                        .map(String::strip)
                        .toList();
    }

    /** The position of a column that an option names. */
    static int indexIn(RowType type, String name, String optionKey) {
        int index = type.find(name);
        if (index < 0) {
            throw refusal(
                    optionKey, "names '" + name + "', which is not a column." + Suggestions.hint(name, type.names()));
        }
        return index;
    }
}
