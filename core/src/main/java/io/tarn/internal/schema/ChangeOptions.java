package io.tarn.internal.schema;

import io.tarn.internal.options.Option;
import io.tarn.schema.TableSchema;
import java.util.List;

/** The options that decide how a table records its changes. */
public final class ChangeOptions {
    public enum Producer {
        /** Streams read the data files that commits add. */
        NONE,
        /** Writers keep every input row. */
        INPUT,
        /** Each compaction into the top level writes the differences from it. */
        FULL_COMPACTION,
        /** Each commit is followed by a compaction that writes the differences. */
        LOOKUP
    }

    public static final Option<Producer> PRODUCER =
            Option.choice("changelog-producer", Producer.NONE, "How a primary-key table writes its changelog.");
    public static final Option<Boolean> SKIP_EQUAL_ROWS = Option.flag(
            "changelog-producer.row-deduplicate",
            false,
            "Whether an update that changes no value is left out of the changelog.");
    public static final Option<String> UNCOMPARED_COLUMNS = Option.text(
            "changelog-producer.row-deduplicate-ignore-fields",
            "",
            "The columns that do not count as a change, separated by commas.");
    public static final Option<Boolean> SKIP_DELETES = Option.flag(
            "changelog-producer.ignore-delete", false, "Whether -D rows are left out of a computed changelog.");
    public static final Option<Boolean> SKIP_UPDATE_BEFORE = Option.flag(
            "changelog-producer.ignore-update-before", false, "Whether -U rows are left out of a computed changelog.");
    public static final Option<Boolean> DELETION_VECTORS = Option.flag(
            "deletion-vectors.enabled",
            false,
            "Whether replaced rows are marked in bitmaps, so that reads need no merge.");
    public static final Option<Boolean> WIDE_BITMAPS =
            Option.flag("deletion-vectors.bitmap64", false, "Whether deletion vectors are written in the 64-bit form.");
    public static final Option<Boolean> MERGE_ON_READ = Option.flag(
            "deletion-vectors.merge-on-read",
            false,
            "Whether reads include rows that were committed but not yet compacted.");
    private static final Option<Boolean> FORCE_LOOKUP =
            Option.flag("force-lookup", false, "Whether compaction always writes completely merged rows.");

    public static final List<Option<?>> ALL = List.of(
            PRODUCER,
            SKIP_EQUAL_ROWS,
            UNCOMPARED_COLUMNS,
            SKIP_DELETES,
            SKIP_UPDATE_BEFORE,
            DELETION_VECTORS,
            WIDE_BITMAPS,
            MERGE_ON_READ,
            FORCE_LOOKUP);

    private ChangeOptions() {}

    public static Producer producer(TableSchema schema) {
        return schema.hasPrimaryKey() ? PRODUCER.get(schema.options()) : Producer.NONE;
    }

    public static boolean hasDeletionVectors(TableSchema schema) {
        return DELETION_VECTORS.get(schema.options());
    }

    /** Whether rows leave level 0 completely merged, so that a key's lowest higher level hides those above it. */
    public static boolean isLookupTable(TableSchema schema) {
        return schema.hasPrimaryKey()
                && (hasDeletionVectors(schema)
                        || isFirstRow(schema)
                        || producer(schema) == Producer.LOOKUP
                        || FORCE_LOOKUP.get(schema.options()));
    }

    /** Whether a key is live in at most one file above level 0, so that those files need no merging. */
    public static boolean hasUniqueKeysAboveLevelZero(TableSchema schema) {
        return schema.hasPrimaryKey() && (hasDeletionVectors(schema) || isFirstRow(schema));
    }

    /** Whether rows become visible only when they are compacted. */
    public static boolean hidesLevelZero(TableSchema schema) {
        return hasUniqueKeysAboveLevelZero(schema)
                && !(hasDeletionVectors(schema) && MERGE_ON_READ.get(schema.options()));
    }

    private static boolean isFirstRow(TableSchema schema) {
        return schema.options().getOrDefault("merge-engine", "").strip().equalsIgnoreCase("first-row");
    }
}
