package io.tarn.internal.engine;

import io.tarn.data.RowKind;
import io.tarn.internal.options.Option;
import io.tarn.schema.TableSchema;
import io.tarn.types.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * A table's merge options, parsed.
 *
 * @param columns a rule for each column outside the key, if the engine merges column by column
 * @param removesOnDelete whether every -D removes the row of such an engine
 */
record MergeRules(
        TableSchema schema,
        EngineOptions.Kind kind,
        List<SequenceGroup> groups,
        List<ColumnRule> columns,
        boolean removesOnDelete,
        boolean ignoresDeletes) {
    static final String REFUSES_RETRACTIONS =
            "a partial-update table takes no -U or -D. Set 'ignore-delete' or 'partial-update.remove-record-on-delete',"
                    + " or declare sequence groups.";

    static MergeRules of(TableSchema schema) {
        EngineOptions.Kind kind = EngineOptions.kind(schema);
        boolean isPartial = kind == EngineOptions.Kind.PARTIAL_UPDATE;
        List<SequenceGroup> groups = isPartial ? SequenceGroup.of(schema) : List.of();
        groups.forEach(group -> SequenceOrder.check(schema.columns(), group.sequence(), group.key()));
        SequenceOrder.check(schema.columns(), EngineOptions.sequenceFields(schema), EngineOptions.SEQUENCE_FIELD.key());
        List<ColumnRule> columns = new ArrayList<>();
        if (isPartial || kind == EngineOptions.Kind.AGGREGATION) {
            for (Field column : schema.columns().fields()) {
                if (!schema.primaryKey().contains(column.name())
                        && !schema.partitionKeys().contains(column.name())) {
                    columns.add(ruleOf(schema, column, groups));
                }
            }
        }
        Option<Boolean> removes = isPartial ? EngineOptions.PARTIAL_UPDATE_REMOVES : EngineOptions.AGGREGATION_REMOVES;
        return new MergeRules(
                schema, kind, groups, columns, removes.get(schema.options()), EngineOptions.ignoresDeletes(schema));
    }

    private static ColumnRule ruleOf(TableSchema schema, Field column, List<SequenceGroup> groups) {
        String name = column.name();
        ColumnOptions options = new ColumnOptions(name, schema.options());
        if (groups.stream().anyMatch(group -> group.sequence().contains(name))) {
            return new ColumnRule(column, ColumnRule.Role.SEQUENCE, AggregateFunction.LAST_VALUE, options);
        }
        ColumnRule.Role aggregate = options.get(ColumnOptions.IGNORE_RETRACT)
                ? ColumnRule.Role.AGGREGATE_IGNORING_RETRACTIONS
                : ColumnRule.Role.AGGREGATE;
        if (EngineOptions.kind(schema) == EngineOptions.Kind.AGGREGATION
                && EngineOptions.sequenceFields(schema).contains(name)) {
            return new ColumnRule(column, aggregate, AggregateFunction.LAST_VALUE, options);
        }
        String key = options.find(ColumnOptions.FUNCTION).isPresent()
                ? options.keyOf(ColumnOptions.FUNCTION)
                : EngineOptions.DEFAULT_FUNCTION.key();
        String functionName = schema.options().get(key);
        if (functionName == null) {
            return groups.stream().anyMatch(group -> group.holds(name))
                    ? new ColumnRule(column, ColumnRule.Role.MEMBER, AggregateFunction.LAST_VALUE, options)
                    : new ColumnRule(column, aggregate, AggregateFunction.LAST_NON_NULL_VALUE, options);
        }
        AggregateFunction function = AggregateFunction.named(functionName, key);
        String needed = function.needsInsteadOf(column.type());
        if (needed != null) {
            throw Option.refusal(
                    key,
                    "applies " + function + " to '" + name + "', of type " + column.type() + ". It takes " + needed
                            + ".");
        }
        return new ColumnRule(column, aggregate, function, options);
    }

    /** The columns that a retraction of this kind is taken out of. */
    List<ColumnRule> retractedBy(RowKind retraction) {
        if (removesOnDelete && retraction == RowKind.DELETE && groups.isEmpty()) {
            return List.of();
        }
        return columns.stream()
                .filter(rule -> rule.role() == ColumnRule.Role.AGGREGATE)
                .filter(rule -> kind == EngineOptions.Kind.AGGREGATION
                        || groups.stream()
                                .anyMatch(group -> group.holds(rule.column().name())))
                .toList();
    }

    /** Whether the engine gives a retraction any meaning. */
    boolean takesRetractions() {
        return kind == EngineOptions.Kind.PARTIAL_UPDATE
                ? removesOnDelete || !groups.isEmpty()
                : kind != EngineOptions.Kind.FIRST_ROW;
    }

    /** The columns that order the versions of a key. */
    List<Field> sequenceFields() {
        return schema.columns().select(EngineOptions.sequenceFields(schema)).fields();
    }
}
