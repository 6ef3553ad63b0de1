package io.tarn.internal.schema;

import io.tarn.error.TarnException;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.types.Field;
import io.tarn.types.TypeKind;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses, by name, a table with a feature that Tarn would misread or damage. The format has no feature flags, so the
 * signs are options and the shape of the schema. Building a feature deletes its line.
 */
public final class TableFeatures {
    private static final Set<Access> READ = EnumSet.of(Access.READ);
    private static final Set<Access> WRITE = EnumSet.of(Access.WRITE);
    private static final Set<Access> BOTH = EnumSet.allOf(Access.class);

    /** These mean nothing in an append table. */
    private static final List<Unbuilt> WITH_PRIMARY_KEY =
            List.of(unbuilt(WRITE, "sequence numbers kept in snapshots", "write.sequence-number-init-mode", "scan"));

    private static final List<Unbuilt> IN_ANY_TABLE = List.of(
            unbuilt(BOTH, "this kind of table", "type", "table|materialized-table"),
            unbuilt(BOTH, "a branch as a stored option", "branch", "main"),
            unbuilt(READ, "reading pending rows", "postpone.merge-on-read", "false"),
            unbuilt(BOTH, "ordering by snapshot", "sequence.snapshot-ordering", "false"),
            unbuilt(BOTH, "nullable primary keys", "primary-key.nullable", "false"),
            unbuilt(BOTH, "clustering by other columns than the key", "pk-clustering-override", "false"),
            unbuilt(WRITE, "indexes on primary-key tables", "pk-*.index.columns", ""),
            unbuilt(BOTH, "data evolution", "data-evolution.enabled|data-evolution.nested-field.enabled", "false"),
            unbuilt(BOTH, "blob columns", "blob-*field|blob.stored-descriptor-fields|video-frame-field", ""),
            unbuilt(BOTH, "vector columns", "vector-field|vector.file.format", ""),
            unbuilt(BOTH, "shredded maps", "fields.*.map.storage-layout", "default"),
            unbuilt(BOTH, "chain tables", "chain-table.enabled", "false"),
            unbuilt(BOTH, "chain tables", "scan.fallback-snapshot-branch|scan.fallback-delta-branch", ""),
            unbuilt(READ, "reading several branches", "scan.fallback-branch|scan.primary-branch", ""),
            unbuilt(READ, "this scan mode", "batch-scan-mode", "none"),
            unbuilt(READ, "choosing a bucket by option", "scan.bucket", ""),
            unbuilt(READ, "reading by creation time", "scan.creation-time-millis", ""),
            unbuilt(READ, "reading up to an automatic tag", "incremental-to-auto-tag", ""),
            unbuilt(WRITE, "encrypted ORC columns", "orc.encrypt", ""),
            unbuilt(WRITE, "a format for each level", "file.format.per.level", ""),
            unbuilt(WRITE, "writing to external paths", "data-file.external-paths.strategy", "none"),
            unbuilt(WRITE, "row tracking", "row-tracking.enabled", "false"),
            unbuilt(WRITE, "incremental clustering", "clustering.incremental", "false"),
            unbuilt(WRITE, "Iceberg metadata", "metadata.iceberg.storage", "disabled"),
            unbuilt(WRITE, "commit callbacks", "commit.callbacks", ""));

    private enum Access {
        READ,
        WRITE
    }

    /**
     * A feature that is on when an option with one of the keys has any value but a harmless one.
     *
     * @param keys each may hold one {@code *}, for any text
     */
    private record Unbuilt(Set<Access> unsafe, String name, List<String> keys, List<String> harmless) {
        boolean isShownBy(String key, String value) {
            for (String pattern : keys) {
                int star = pattern.indexOf('*');
                if (star < 0
                        ? key.equals(pattern)
                        : key.startsWith(pattern.substring(0, star)) && key.endsWith(pattern.substring(star + 1))) {
                    return !harmless.contains(value.strip().toLowerCase(Locale.ROOT));
                }
            }
            return false;
        }
    }

    private TableFeatures() {}

    public static void checkReadable(TableName name, TableSchema schema) {
        check(Access.READ, name, schema);
    }

    /** Writing includes compaction. */
    public static void checkWritable(TableName name, TableSchema schema) {
        check(Access.WRITE, name, schema);
    }

    /** The options that turn on features which Tarn lacks. */
    public static Map<String, String> unbuiltOptions(TableSchema schema) {
        Map<String, String> options = new HashMap<>(schema.options());
        options.entrySet()
                .removeIf(option -> Stream.concat(IN_ANY_TABLE.stream(), WITH_PRIMARY_KEY.stream())
                        .noneMatch(feature -> feature.isShownBy(option.getKey(), option.getValue())));
        return options;
    }

    private static Unbuilt unbuilt(Set<Access> unsafe, String name, String keys, String harmless) {
        return new Unbuilt(unsafe, name, List.of(keys.split("\\|", -1)), List.of(harmless.split("\\|", -1)));
    }

    private static void check(Access access, TableName name, TableSchema schema) {
        String feature = inOptions(access, schema.options(), IN_ANY_TABLE);
        if (feature == null && schema.hasPrimaryKey()) {
            feature = inOptions(access, schema.options(), WITH_PRIMARY_KEY);
        }
        feature = feature != null ? feature : inColumns(schema);
        if (feature != null) {
            throw TarnException.unsupported("Cannot " + (access == Access.READ ? "read " : "write ") + name
                    + ": Tarn does not support " + feature + " yet. Do without it, or use Paimon for this table.");
        }
    }

    private static @Nullable String inOptions(Access access, Map<String, String> options, List<Unbuilt> features) {
        for (Map.Entry<String, String> option : options.entrySet()) {
            for (Unbuilt feature : features) {
                if (feature.unsafe().contains(access) && feature.isShownBy(option.getKey(), option.getValue())) {
                    return feature.name() + " ('" + option.getKey() + "' = '" + option.getValue() + "')";
                }
            }
        }
        return null;
    }

    private static @Nullable String inColumns(TableSchema schema) {
        for (Field column : schema.partitionType().fields()) {
            // Paimon names these directories after an object's address, or by the time zone of its process.
            if (column.type().kind().isBinary()) {
                return "binary partition columns ('" + column.name() + "')";
            }
            if (column.type().kind() == TypeKind.TIMESTAMP_LTZ
                    && !LayoutOptions.LEGACY_PARTITION_NAMES.get(schema.options())) {
                return "local-zoned partition columns with 'partition.legacy-name' = 'false' ('" + column.name() + "')";
            }
        }

        return null;
    }
}
