package io.tarn.internal.datafile;

import io.tarn.internal.options.Option;
import io.tarn.schema.TableSchema;
import java.util.List;

/** How data files are named, sized and laid out. */
public final class DataFileOptions {
    public static final Option<String> PREFIX =
            Option.text("data-file.prefix", "data-", "The start of a data file's name.");
    public static final Option<String> CHANGELOG_PREFIX =
            Option.text("changelog-file.prefix", "changelog-", "The start of a changelog file's name.");
    static final Option<Boolean> THIN_MODE = Option.flag(
            "data-file.thin-mode", false, "Whether a primary-key table's files store the key once instead of twice.");
    private static final Option<Long> TARGET_SIZE = Option.size(
            "target-file-size", null, "The size at which a data file ends: 128 mb with a primary key, else 256 mb.");

    public static final List<Option<?>> ALL = List.of(PREFIX, CHANGELOG_PREFIX, THIN_MODE, TARGET_SIZE);

    private DataFileOptions() {}

    public static long targetSizeBytes(TableSchema schema) {
        return TARGET_SIZE.find(schema.options()).orElse(schema.hasPrimaryKey() ? 128L << 20 : 256L << 20);
    }

    /** A file under this size is worth merging with others. */
    public static long smallSizeBytes(TableSchema schema) {
        return targetSizeBytes(schema) / 2;
    }
}
