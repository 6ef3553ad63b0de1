package io.tarn.internal.manifest;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a manifest list records of a manifest. Ranges cover its deletions too; an absent one is unknown. */
public record ManifestFile(
        String name,
        long sizeBytes,
        long addedFiles,
        long deletedFiles,
        Stats partitionStats,
        long schemaId,
        @Nullable Integer minBucket,
        @Nullable Integer maxBucket,
        @Nullable Integer minLevel,
        @Nullable Integer maxLevel,
        @Nullable Long minRowId,
        @Nullable Long maxRowId,
        @Nullable Integer totalBuckets,
        @Nullable List<String> extraFiles) {}
