package io.tarn.internal.schema;

import static io.tarn.internal.options.Option.refusal;

import io.tarn.error.Suggestions;
import io.tarn.internal.options.Option;
import io.tarn.schema.TableSchema;
import io.tarn.types.TypeKind;
import java.util.List;
import java.util.Map;

/** What Paimon demands of options that Tarn may only store. It would refuse to load a table that fell short. */
final class OptionRules {
    private static final List<String> FILE_INDEXES = List.of("bloom-filter", "bitmap", "bsi", "range-bitmap");
    private static final String TIME_FIELD = "record-level.time-field";

    private final TableSchema schema;
    private final Map<String, String> options;

    private OptionRules(TableSchema schema) {
        this.schema = schema;
        options = schema.options();
    }

    static void check(TableSchema schema) {
        OptionRules rules = new OptionRules(schema);
        rules.checkRetention("changelog", rules.checkRetention("snapshot", 10));
        rules.positive("target-file-row-num", 1);
        rules.checkKindOfTable();
        for (Map.Entry<String, String> option : schema.options().entrySet()) {
            rules.checkColumns(option.getKey(), option.getValue());
        }
    }

    /** Returns the least number kept. */
    private long checkRetention(String what, long defaultMin) {
        String minKey = what + ".num-retained.min";
        String maxKey = what + ".num-retained.max";
        long min = positive(minKey, defaultMin);
        if (positive(maxKey, min) < min) {
            throw refusal(maxKey, "is below '" + minKey + "', which is " + min + ". Set both.");
        }
        return min;
    }

    private long positive(String key, long ifAbsent) {
        return options.containsKey(key) ? Option.count(key, null, 1, "").get(options) : ifAbsent;
    }

    private void checkKindOfTable() {
        if (!schema.hasPrimaryKey()) {
            refuseUnless("changelog-producer", "none", "needs a primary key");
            refuseUnless("streaming-read-overwrite", "false", "needs a primary key");
            refuseUnless("table-read.sequence-number.enabled", "false", "needs a primary key");
        }
        if (BucketMode.of(schema) == BucketMode.UNAWARE) {
            refuseUnless("full-compaction.delta-commits", "", "needs a primary key or fixed buckets");
        }
        if (schema.partitionKeys().isEmpty()) {
            refuseUnless("partition.expiration-time", "", "needs a partitioned table");
        }
        refuseUnless("auto-create", "false", "cannot be stored in a table");
    }

    private void checkColumns(String key, String value) {
        String[] parts = key.split("\\.", -1);
        if (parts.length > 2 && parts[0].equals("fields")) {
            requireColumns(key, parts[1]);
        } else if (parts.length == 3 && parts[0].equals("file-index") && parts[2].equals("columns")) {
            if (!FILE_INDEXES.contains(parts[1])) {
                throw refusal(key, "names no kind of index." + Suggestions.hint(parts[1], FILE_INDEXES));
            }
            // An index may be on one key of a map, as in m[key].
            requireColumns(key, value.replaceAll("\\[[^\\[\\]]*]", ""));
        } else if (key.equals("sequence.field") || key.equals(TIME_FIELD)) {
            requireColumns(key, value);
        }
        if (key.equals(TIME_FIELD)) {
            TypeKind kind =
                    schema.columns().typeAt(schema.columns().indexOf(value)).kind();
            if (kind != TypeKind.INT && kind != TypeKind.BIGINT && !kind.isTimestamp()) {
                throw refusal(key, "names a column of type " + kind + ". Use an INT, BIGINT or TIMESTAMP column.");
            }
        }
    }

    private void requireColumns(String key, String commaSeparated) {
        for (String listed : commaSeparated.split(",", -1)) {
            String name = listed.strip();
            if (schema.columns().find(name) < 0) {
                throw refusal(
                        key,
                        "names '" + name + "', which is not a column."
                                + Suggestions.hint(name, schema.columns().names()));
            }
        }
    }

    private void refuseUnless(String key, String allowed, String problem) {
        if (!options.getOrDefault(key, allowed).strip().equalsIgnoreCase(allowed)) {
            throw refusal(key, problem + ". Remove it.");
        }
    }
}
