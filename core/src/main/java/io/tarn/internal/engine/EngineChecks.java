package io.tarn.internal.engine;

import static io.tarn.internal.options.Option.refusal;
import static java.util.Objects.requireNonNull;

import io.tarn.error.Suggestions;
import io.tarn.internal.options.Option;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.schema.TableSchema;
import io.tarn.types.ScalarType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses merge options that mean nothing, contradict each other, or would make a table unusable to Paimon. */
public final class EngineChecks {
    private final TableSchema schema;
    private final Map<String, String> options;
    private final MergeRules rules;

    private EngineChecks(TableSchema schema) {
        this.schema = schema;
        options = schema.options();
        rules = MergeRules.of(schema);
    }

    /** Checks a schema that is about to be stored. */
    public static void check(TableSchema schema) {
        EngineChecks checks = new EngineChecks(schema);
        schema.options().forEach(checks::checkColumnOption);
        checks.checkKey();
        checks.checkSequenceFields();
        checks.checkFunctions();
        checks.checkGroups();
        checks.checkRemoval();
        checks.checkChangeRecords();
    }

    /** The same, if any of the options just given bears on merging. An existing table stays usable as it is. */
    public static void check(Map<String, String> given, TableSchema schema) {
        for (String key : given.keySet()) {
            if (key.startsWith(ColumnOptions.PREFIX)
                    || Stream.concat(EngineOptions.ALL.stream(), ChangeOptions.ALL.stream())
                            .anyMatch(option -> option.key().equals(key))) {
                check(schema);
                return;
            }
        }
    }

    private void checkColumnOption(String key, String value) {
        Option<?> option = ColumnOptions.declaring(key);
        if (option == null) {
            refuseNearMiss(key);
            return;
        }
        option.parse(key, value);
        String named = requireNonNull(ColumnOptions.columnIn(key, option));
        if (option.equals(ColumnOptions.SEQUENCE_GROUP)) {
            requireEngine(key, rules.kind() == EngineOptions.Kind.PARTIAL_UPDATE, "partial-update");
            return;
        }
        EngineOptions.indexIn(schema.columns(), named, key);
        if (option.equals(ColumnOptions.FUNCTION)) {
            AggregateFunction.named(value, key);
            requireEngine(key, mergesColumns(), "aggregation or partial-update");
            if (rules.columns().stream().noneMatch(rule -> rule.column().name().equals(named))) {
                throw refusal(key, "aggregates a key column. Remove it.");
            }
            if (EngineOptions.sequenceFields(schema).contains(named)
                    || rules.groups().stream()
                            .anyMatch(group -> group.sequence().contains(named))) {
                throw refusal(key, "aggregates a column that orders rows. Remove it.");
            }
        }
    }

    private static void refuseNearMiss(String key) {
        int dot = key.indexOf('.', ColumnOptions.PREFIX.length());
        if (key.startsWith(ColumnOptions.PREFIX) && dot > 0) {
            List<String> names =
                    ColumnOptions.ALL.stream().map(ColumnOptions::nameOf).toList();
            Optional<String> meant = Suggestions.nearest(key.substring(dot + 1), names);
            if (meant.isPresent()) {
                throw refusal(key, "does not exist. Did you mean '" + key.substring(0, dot + 1) + meant.get() + "'?");
            }
        }
    }

    private boolean mergesColumns() {
        return rules.kind() == EngineOptions.Kind.AGGREGATION || rules.kind() == EngineOptions.Kind.PARTIAL_UPDATE;
    }

    private static void requireEngine(String key, boolean isMet, String engine) {
        if (!isMet) {
            throw refusal(key, "needs a primary key, and 'merge-engine' set to " + engine + ".");
        }
    }

    private void checkKey() {
        for (String key : List.of(EngineOptions.ENGINE.key(), EngineOptions.SEQUENCE_FIELD.key())) {
            if (!schema.hasPrimaryKey() && options.containsKey(key)) {
                throw refusal(key, "has no effect without a primary key. Declare one, or remove the option.");
            }
        }
    }

    private void checkSequenceFields() {
        String key = EngineOptions.SEQUENCE_FIELD.key();
        List<String> fields = EngineOptions.sequenceFields(schema);
        if (Set.copyOf(fields).size() < fields.size()) {
            throw refusal(key, "names a column twice. Name each once.");
        }
        if (!fields.isEmpty() && rules.kind() == EngineOptions.Kind.FIRST_ROW) {
            throw refusal(
                    key,
                    "does not go with first-row. Use deduplicate with 'sequence.field.sort-order' = 'descending'.");
        }
        if (!fields.isEmpty() && BucketMode.of(schema) == BucketMode.CROSS_PARTITION) {
            throw refusal(key, "does not go with cross-partition upserts. Add the partition keys to the primary key.");
        }
        if (options.containsKey(EngineOptions.ROW_KIND_FIELD.key())) {
            WriteRules.kindColumn(schema);
        }
    }

    private void checkFunctions() {
        String defaultKey = EngineOptions.DEFAULT_FUNCTION.key();
        if (options.containsKey(defaultKey)) {
            AggregateFunction.named(EngineOptions.DEFAULT_FUNCTION.get(options), defaultKey);
            requireEngine(defaultKey, mergesColumns(), "aggregation or partial-update");
        }
        for (ColumnRule rule : rules.columns()) {
            rule.newAccumulator();
            String name = rule.column().name();
            AggregateFunction function = rule.function();
            String ownKey = rule.options().keyOf(ColumnOptions.FUNCTION);
            String key = options.containsKey(ownKey) ? ownKey : defaultKey;
            String applies = "applies " + function + " to '" + name + "'";
            if (rules.kind() == EngineOptions.Kind.PARTIAL_UPDATE
                    && function != AggregateFunction.LAST_NON_NULL_VALUE
                    && rules.groups().stream().noneMatch(group -> group.holds(name))) {
                throw refusal(key, applies + ", which is in no sequence group. Put it in one, or use aggregation.");
            }
            if ((function == AggregateFunction.FIRST_VALUE || function == AggregateFunction.FIRST_NON_NULL_VALUE)
                    && !rules.sequenceFields().isEmpty()) {
                throw refusal(
                        key,
                        applies
                                + ", whose result under 'sequence.field' would depend on when compaction ran. Remove one of the two.");
            }
            if (rule.role() == ColumnRule.Role.AGGREGATE_IGNORING_RETRACTIONS
                    && EngineOptions.AGGREGATION_REMOVES.get(options)) {
                throw refusal(
                        rule.options().keyOf(ColumnOptions.IGNORE_RETRACT),
                        "contradicts '" + EngineOptions.AGGREGATION_REMOVES.key() + "'. Use 'ignore-update-before'.");
            }
            if (rule.column().type() instanceof ScalarType scalar
                    && scalar.precision() != ScalarType.UNBOUNDED
                    && (scalar.kind().isText() || scalar.kind().isBinary())
                    && rule.newAccumulator() != null) {
                throw refusal(key, applies + ", whose values may outgrow " + scalar + ". Use STRING or BYTES.");
            }
        }
    }

    private void checkGroups() {
        Map<String, String> groupOfColumn = new HashMap<>();
        for (SequenceGroup group : rules.groups()) {
            for (String name : Stream.concat(group.sequence().stream(), group.members().stream())
                    .distinct()
                    .toList()) {
                EngineOptions.indexIn(schema.columns(), name, group.key());
                if (schema.primaryKey().contains(name) || schema.partitionKeys().contains(name)) {
                    throw refusal(group.key(), "puts the key column '" + name + "' in a group. Leave it out.");
                }
                String other = groupOfColumn.put(name, group.key());
                if (other != null) {
                    throw refusal(group.key(), "names '" + name + "', as '" + other + "' does. Keep it in one group.");
                }
            }
        }
    }

    private void checkRemoval() {
        String byGroup = EngineOptions.REMOVING_SEQUENCES.key();
        List<String> removing = EngineOptions.names(EngineOptions.REMOVING_SEQUENCES.get(options));
        for (String name : removing) {
            if (rules.groups().stream().noneMatch(group -> group.sequence().contains(name))) {
                throw refusal(
                        byGroup, "names '" + name + "', which orders no sequence group. Name a column that does.");
            }
        }
        boolean partialRemoves = EngineOptions.PARTIAL_UPDATE_REMOVES.get(options);
        String partialKey = EngineOptions.PARTIAL_UPDATE_REMOVES.key();
        String aggregationKey = EngineOptions.AGGREGATION_REMOVES.key();
        requireEngine(
                partialKey, !partialRemoves || rules.kind() == EngineOptions.Kind.PARTIAL_UPDATE, "partial-update");
        requireEngine(
                aggregationKey,
                !EngineOptions.AGGREGATION_REMOVES.get(options) || rules.kind() == EngineOptions.Kind.AGGREGATION,
                "aggregation");
        if (partialRemoves && !rules.groups().isEmpty()) {
            throw refusal(partialKey, "does not go with sequence groups. Use '" + byGroup + "'.");
        }
        if (rules.ignoresDeletes() && (rules.removesOnDelete() || !removing.isEmpty())) {
            throw refusal(
                    !removing.isEmpty() ? byGroup : partialRemoves ? partialKey : aggregationKey,
                    "contradicts 'ignore-delete'. Remove one of the two.");
        }
    }

    private void checkChangeRecords() {
        ChangeOptions.Producer producer = ChangeOptions.producer(schema);
        String producerKey = ChangeOptions.PRODUCER.key();
        boolean isFullCompaction = producer == ChangeOptions.Producer.FULL_COMPACTION;
        if (rules.kind() == EngineOptions.Kind.FIRST_ROW) {
            if (ChangeOptions.hasDeletionVectors(schema)) {
                throw refusal(
                        ChangeOptions.DELETION_VECTORS.key(),
                        "is of no use to first-row, which replaces no row. Remove it.");
            }
            if (isFullCompaction || producer == ChangeOptions.Producer.INPUT) {
                throw refusal(producerKey, "must be none or lookup in a first-row table.");
            }
        }
        if (isFullCompaction && ChangeOptions.isLookupTable(schema)) {
            throw refusal(
                    producerKey, "cannot be full-compaction with deletion vectors or 'force-lookup'. Use lookup.");
        }
        if (producer == ChangeOptions.Producer.LOOKUP && options.containsKey("full-compaction.delta-commits")) {
            throw refusal(
                    "full-compaction.delta-commits", "does not go with the lookup producer. Remove one of the two.");
        }
        if (ChangeOptions.SKIP_EQUAL_ROWS.get(options)
                && !isFullCompaction
                && producer != ChangeOptions.Producer.LOOKUP) {
            throw refusal(
                    ChangeOptions.SKIP_EQUAL_ROWS.key(),
                    "needs '" + producerKey + "' set to lookup or full-compaction.");
        }
        for (String name : EngineOptions.names(ChangeOptions.UNCOMPARED_COLUMNS.get(options))) {
            EngineOptions.indexIn(schema.columns(), name, ChangeOptions.UNCOMPARED_COLUMNS.key());
        }
    }
}
