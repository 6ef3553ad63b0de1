package io.tarn.internal.format;

import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;

/** The table options that choose a file format, and those of the formats other than Parquet. */
public final class FormatOptions {
    public static final Option<String> FORMAT =
            Option.text("file.format", "parquet", "The format of new data files: parquet, orc or avro.");
    public static final Option<String> COMPRESSION = Option.text(
            "file.compression",
            "zstd",
            "How data files are compressed: zstd, snappy, or another of the [format's codecs](file-formats.md).");
    public static final Option<Integer> ZSTD_LEVEL = Option.integer(
            "file.compression.zstd-level", "1", -131_072, "Higher levels, up to 22, are smaller and slower to write.");
    public static final Option<Long> BLOCK_SIZE = Option.size(
            "file.block-size",
            null,
            "The largest row group or stripe. Overrides parquet.block.size and orc.stripe.size.");
    public static final Option<Boolean> COMPRESSION_IN_NAME = Option.flag(
            "file.suffix.include.compression",
            false,
            "Whether a data file's name tells its codec, as in .zst.parquet.");
    public static final Option<String> CHANGELOG_FORMAT =
            Option.text("changelog-file.format", null, "The format of changelog files, if not file.format.");
    public static final Option<String> CHANGELOG_COMPRESSION =
            Option.text("changelog-file.compression", null, "The codec of changelog files, if not file.compression.");
    public static final Option<String> AVRO_CODEC =
            Option.text("avro.codec", null, "The codec of Avro data files, if not file.compression.");
    public static final Option<String> ORC_CODEC =
            Option.text("orc.compress", null, "The codec of ORC files, if not file.compression.");
    public static final Option<Long> ORC_STRIPE_SIZE = Option.size(
            "orc.stripe.size", "16 mb", "The largest stripe. One also ends when the writer's memory is full.");
    public static final Option<Integer> ORC_ROW_GROUP_ROWS = Option.integer(
            "orc.row.index.stride", "10000", 1000, "How many rows of a stripe share one set of statistics.");
    public static final Option<Boolean> ORC_LEGACY_ZONED = Option.flag(
            "orc.timestamp-ltz.legacy.type",
            true,
            "Whether ORC files hold local-zoned timestamps shifted by the process's time zone, as Paimon's do by"
                    + " default. Tarn creates ORC tables with false.");

    public static final Option<Integer> MOSAIC_BUCKETS = Option.integer(
            "mosaic.num-buckets",
            "100",
            1,
            "Into how many buckets a Mosaic file's columns are cut, at most one for each.");

    public static final Option<String> MOSAIC_STATS_COLUMNS = Option.text(
            "mosaic.stats-columns",
            null,
            "The columns, with commas between, whose bounds let a filter skip Mosaic's row groups.");

    public static final List<Option<?>> ALL = List.of(
            FORMAT,
            COMPRESSION,
            ZSTD_LEVEL,
            BLOCK_SIZE,
            COMPRESSION_IN_NAME,
            CHANGELOG_FORMAT,
            CHANGELOG_COMPRESSION,
            AVRO_CODEC,
            ORC_CODEC,
            ORC_STRIPE_SIZE,
            ORC_ROW_GROUP_ROWS,
            ORC_LEGACY_ZONED,
            MOSAIC_BUCKETS,
            MOSAIC_STATS_COLUMNS);

    private FormatOptions() {}

    /**
     * The codec that a format's own option names, or else {@code file.compression}.
     *
     * @param codecs by their names in lower case
     */
    public static <T> T codec(Map<String, String> options, Option<String> own, String format, Map<String, T> codecs) {
        Option<String> option = options.containsKey(own.key()) ? own : COMPRESSION;
        T codec = codecs.get(option.get(options).strip().toLowerCase(Locale.ROOT));
        if (codec == null) {
            throw TarnException.invalidArgument("The option '" + option.key() + "' cannot be '" + option.get(options)
                    + "' for " + format + " files. It takes one of " + String.join(", ", new TreeSet<>(codecs.keySet()))
                    + ".");
        }
        return codec;
    }
}
