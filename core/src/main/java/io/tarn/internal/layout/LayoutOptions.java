package io.tarn.internal.layout;

import io.tarn.internal.options.Option;
import java.util.List;

/** The options that decide where files lie. None may change once a table has data. */
public final class LayoutOptions {
    /** What Hive and Spark have for {@link #DEFAULT_PARTITION_NAME}. */
    public static final String HIVE_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    static final Option<String> DATA_DIRECTORY =
            Option.text("data-file.path-directory", null, "A directory of the table that holds all partitions.");
    static final Option<Boolean> INDEX_IN_DATA_DIRECTORY =
            Option.flag("index-file-in-data-file-dir", false, "Whether index files lie in their bucket's directory.");
    public static final Option<String> DEFAULT_PARTITION_NAME = Option.text(
            "partition.default-name", "__DEFAULT_PARTITION__", "What stands for null or blank in a directory's name.");
    public static final Option<Boolean> LEGACY_PARTITION_NAMES = Option.flag(
            "partition.legacy-name", true, "Whether directories spell dates and times as numbers rather than as text.");

    public static final Option<Boolean> VALUES_ONLY = Option.flag(
            "format-table.partition-path-only-value",
            false,
            "Whether a format table's directories are named `2026/7` rather than `year=2026/month=7`.");
    public static final Option<Boolean> MANAGED_PARTITIONS = Option.flag(
            "metastore.partitioned-table",
            false,
            "Whether the catalog keeps a table's partitions: Hive for an ordinary table, REST for a format table.");

    public static final List<Option<?>> ALL = List.of(
            DATA_DIRECTORY,
            INDEX_IN_DATA_DIRECTORY,
            DEFAULT_PARTITION_NAME,
            LEGACY_PARTITION_NAMES,
            VALUES_ONLY,
            MANAGED_PARTITIONS);

    private LayoutOptions() {}
}
