package io.tarn.internal.scan;

import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.options.Option;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.schema.TableSchema;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Which of a snapshot's files count for a read.
 *
 * @param minCreationMillis as manifests record it: the local wall clock read as UTC
 */
public record Visibility(int minLevel, long minCreationMillis) {
    public static final Option<Long> FILE_CREATION_TIME = Option.count(
            "scan.file-creation-time-millis", null, 0, "Reads only the files made since then, in epoch milliseconds.");

    public static Visibility fromLevel(int minLevel) {
        return new Visibility(minLevel, Long.MIN_VALUE);
    }

    /** The files of a batch read. */
    public static Visibility of(TableSchema schema) {
        return fromLevel(ChangeOptions.hidesLevelZero(schema) ? 1 : 0);
    }

    /** Only those that are as new as the options ask. */
    public Visibility narrowedBy(Map<String, String> options) {
        Optional<Long> since = FILE_CREATION_TIME.find(options);
        if (since.isEmpty()) {
            return this;
        }
        LocalDateTime local = LocalDateTime.ofInstant(Instant.ofEpochMilli(since.get()), ZoneId.systemDefault());
        return new Visibility(minLevel, local.toInstant(ZoneOffset.UTC).toEpochMilli());
    }

    /** Postponed files, whose bucket is negative, never count. */
    public List<ManifestEntry> among(List<ManifestEntry> files) {
        return files.stream()
                .filter(entry -> entry.bucket() >= 0
                        && entry.file().level() >= minLevel
                        && Objects.requireNonNullElse(entry.file().creationTime(), Long.MAX_VALUE) >= minCreationMillis)
                .toList();
    }

    /** Whether a key can be live in several of the files. */
    public boolean needsMerge(TableSchema schema) {
        return schema.hasPrimaryKey() && !(minLevel > 0 && ChangeOptions.hasUniqueKeysAboveLevelZero(schema));
    }
}
