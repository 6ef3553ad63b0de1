package io.tarn.internal.engine;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.ValueEquality;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.textform.TextForm;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a primary-key table's row is updated or deleted by writing records. The merge engine decides what a record does,
 * so what it would ignore or count twice is refused. Immutable.
 */
public final class EditRules {
    private final TableName name;
    private final TableSchema schema;
    private final MergeRules rules;
    private final List<String> sequenceFields;
    private final List<SequenceGroup> removingGroups;

    public EditRules(TableName name, TableSchema schema) {
        this.name = name;
        this.schema = schema;
        rules = MergeRules.of(schema);
        sequenceFields = EngineOptions.sequenceFields(schema);
        removingGroups =
                rules.groups().stream().filter(SequenceGroup::removesRow).toList();
    }

    /** The columns that say where a row is stored. */
    private List<String> keyColumns() {
        return Stream.concat(schema.primaryKey().stream(), schema.partitionKeys().stream())
                .distinct()
                .toList();
    }

    /** The columns that an update cannot change. Partition columns are among them, unless a whole row can move. */
    private List<String> fixedColumns() {
        boolean moves =
                BucketMode.of(schema) == BucketMode.CROSS_PARTITION && rules.kind() == EngineOptions.Kind.DEDUPLICATE;
        return moves ? schema.primaryKey() : keyColumns();
    }

    /**
     * The columns that a -D carries; the others are null. Engines that merge column by column start the key's next row
     * from those values, so there it carries as few as it can.
     */
    public List<String> columnsToDelete() {
        checkDeletable();
        return carriedByDelete();
    }

    /** Like {@link #columnsToDelete}, whether or not deletes are allowed. */
    public List<String> carriedByDelete() {
        if (rules.kind() == EngineOptions.Kind.DEDUPLICATE) {
            return schema.columns().names();
        }
        Set<String> needed = new HashSet<>(keyColumns());
        needed.addAll(sequenceFields);
        removingGroups.forEach(group -> needed.addAll(group.sequence()));
        return schema.columns().fields().stream()
                .filter(column ->
                        needed.contains(column.name()) || !column.type().nullable())
                .map(Field::name)
                .toList();
    }

    /** The columns whose old values an update needs even if it assigns them. */
    public List<String> comparedByUpdate() {
        boolean needsAll = rules.kind() != EngineOptions.Kind.DEDUPLICATE || writesUpdateBefore();
        List<String> fixed = fixedColumns();
        return schema.columns().names().stream()
                .filter(column -> needsAll || fixed.contains(column) || sequenceFields.contains(column))
                .toList();
    }

    private void checkDeletable() {
        if (rules.ignoresDeletes()) {
            throw refusal("delete from", "it has 'ignore-delete'. Set that to false.");
        }
        if (rules.kind() == EngineOptions.Kind.FIRST_ROW) {
            throw refusal("delete from", "its merge engine is first-row. Overwrite it instead.");
        }
        boolean removes = rules.groups().isEmpty() ? rules.removesOnDelete() : !removingGroups.isEmpty();
        if (rules.kind() != EngineOptions.Kind.DEDUPLICATE && !removes) {
            Option<?> remedy = rules.kind() == EngineOptions.Kind.AGGREGATION
                    ? EngineOptions.AGGREGATION_REMOVES
                    : rules.groups().isEmpty()
                            ? EngineOptions.PARTIAL_UPDATE_REMOVES
                            : EngineOptions.REMOVING_SEQUENCES;
            throw refusal(
                    "delete from",
                    "its merge engine, " + engine() + ", would keep the row. Set '" + remedy.key() + "'.");
        }
        for (ColumnRule rule : rules.columns()) {
            if (aggregates(rule) && !rule.column().type().nullable()) {
                throw refusal(
                        "delete from",
                        "the deleted " + rule.function() + " in the NOT NULL column '"
                                + rule.column().name()
                                + "' would count towards the key's next row. Let the column hold nulls.");
            }
        }
    }

    public void checkUpdatable(Collection<String> assigned) {
        if (rules.kind() == EngineOptions.Kind.FIRST_ROW || rules.kind() == EngineOptions.Kind.AGGREGATION) {
            throw refusal(
                    "update",
                    "its merge engine, " + engine()
                            + ", would not take the new values as they are. Overwrite it instead.");
        }
        for (ColumnRule rule : rules.columns()) {
            if (aggregates(rule)) {
                throw refusal(
                        "update",
                        "the column '" + rule.column().name() + "' aggregates with " + rule.function()
                                + ", so a rewritten row would count twice. Insert the change instead.");
            }
        }
        for (String key : fixedColumns()) {
            if (assigned.contains(key)) {
                throw changedKey(key);
            }
        }
    }

    /** Whether an update's old row is written too, as -U. Only an input changelog keeps it. */
    public boolean writesUpdateBefore() {
        return rules.kind() == EngineOptions.Kind.DEDUPLICATE
                && ChangeOptions.producer(schema) == ChangeOptions.Producer.INPUT
                && !rules.ignoresDeletes()
                && !EngineOptions.IGNORE_UPDATE_BEFORE.get(schema.options());
    }

    /** Refuses rows, with the table's columns, that a -D would not remove. */
    public void checkDelete(Batch rows) {
        if (removingGroups.isEmpty()) {
            return;
        }
        List<String> sequences = removingGroups.stream()
                .flatMap(group -> group.sequence().stream())
                .toList();
        SequenceOrder order = new SequenceOrder(rows.type(), sequences, EngineOptions.SortOrder.ASCENDING);
        order.use(rows);
        refuseAny(rows, order::isAllNull, "only a value in " + sequences + " lets a delete remove it. Set one first.");
    }

    /** Refuses rows, with the table's columns, that would not read as {@code after} once that is written. */
    public void checkUpdate(Batch before, Batch after) {
        for (String key : fixedColumns()) {
            if (first(before, differs(before, after, List.of(key))) >= 0) {
                throw changedKey(key);
            }
        }
        if (!sequenceFields.isEmpty()) {
            SequenceOrder order =
                    orderOf(before, after, sequenceFields, EngineOptions.SEQUENCE_ORDER.get(schema.options()));
            refuseAny(
                    before,
                    row -> order.compare(before.rowCount() + row, row) < 0,
                    "the new value of its 'sequence.field' " + sequenceFields
                            + " is older, so the old row would win. Keep or advance it.");
        }
        for (SequenceGroup group : rules.groups()) {
            SequenceOrder order = orderOf(before, after, group.sequence(), EngineOptions.SortOrder.ASCENDING);
            IntPredicate changes = differs(before, after, group.members()).or(differs(before, after, group.sequence()));
            int count = before.rowCount();
            refuseAny(
                    before,
                    row -> (order.isAllNull(count + row) || order.compare(count + row, row) < 0) && changes.test(row),
                    "its sequence group " + group.sequence() + " would be NULL or older, so " + group.members()
                            + " would not change. Advance it.");
        }
        for (ColumnRule rule : rules.columns()) {
            Vector old = before.column(rule.column().name());
            Vector value = after.column(rule.column().name());
            if (rule.function() == AggregateFunction.LAST_NON_NULL_VALUE && value.nulls() != null) {
                refuseAny(
                        before,
                        row -> value.isNull(row) && !old.isNull(row),
                        "partial-update would ignore the NULL for column '"
                                + rule.column().name() + "'. Put the column in a sequence group.");
            }
        }
    }

    /** Numbers the old rows first, and then the new. */
    private static SequenceOrder orderOf(
            Batch before, Batch after, List<String> columns, EngineOptions.SortOrder direction) {
        int[] indexes = before.type().indexesOf(columns);
        RowType type = before.type().select(indexes);
        BatchBuilder both = new BatchBuilder(type);
        both.append(before.select(indexes), 0, before.rowCount());
        both.append(after.select(indexes), 0, after.rowCount());
        SequenceOrder order = new SequenceOrder(type, columns, direction);
        order.use(both.build());
        return order;
    }

    private static IntPredicate differs(Batch before, Batch after, List<String> columns) {
        int[] indexes = before.type().indexesOf(columns);
        Batch old = before.select(indexes);
        List<Vector> values = after.select(indexes).columns();
        return old.columns().equals(values)
                ? row -> false
                : row -> !ValueEquality.equalRows(old.type(), old.columns(), row, values, row);
    }

    private static int first(Batch rows, IntPredicate test) {
        return IntStream.range(0, rows.rowCount()).filter(test).findFirst().orElse(-1);
    }

    private void refuseAny(Batch rows, IntPredicate isRefused, String reason) {
        int row = first(rows, isRefused);
        if (row >= 0) {
            String key = TextForm.describe(rows, rows.type().indexesOf(schema.primaryKey()), row);
            throw TarnException.invalidData("Cannot change the row (" + key + ") of " + name + ": " + reason);
        }
    }

    /** Whether an update's old row must be retracted, since some column adds its values up. */
    public boolean hasAggregates() {
        return rules.kind() == EngineOptions.Kind.AGGREGATION
                || rules.columns().stream().anyMatch(EditRules::aggregates);
    }

    private static boolean aggregates(ColumnRule rule) {
        return rule.function() != AggregateFunction.LAST_VALUE
                && rule.function() != AggregateFunction.LAST_NON_NULL_VALUE;
    }

    private String engine() {
        return rules.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private TarnException changedKey(String column) {
        return TarnException.invalidArgument(
                "Cannot update the key column '" + column + "' of " + name + ". Delete the row and insert a new one.");
    }

    private TarnException refusal(String action, String reason) {
        return TarnException.unsupported("Cannot " + action + " " + name + ": " + reason);
    }
}
