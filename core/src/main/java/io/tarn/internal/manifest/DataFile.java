package io.tarn.internal.manifest;

import io.tarn.internal.binaryrow.BinaryRow;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a manifest records of a data file.
 *
 * @param minKey the first trimmed key; empty in an append table
 * @param valueStatsColumns the columns that {@code valueStats} covers; absent means all of the file's schema
 * @param creationTime the writer's local wall clock, as epoch millis in UTC
 * @param retractionCount the -U and -D rows, if recorded
 */
public record DataFile(
        String name,
        long sizeBytes,
        long rowCount,
        BinaryRow minKey,
        BinaryRow maxKey,
        Stats keyStats,
        Stats valueStats,
        @Nullable List<String> valueStatsColumns,
        long minSequence,
        long maxSequence,
        long schemaId,
        int level,
        @Nullable Long creationTime,
        @Nullable Long retractionCount,
        @Nullable Source source,
        Extras extras) {

    public enum Source {
        WRITTEN,
        COMPACTED
    }

    /** Fields that Tarn does not produce and must carry unchanged. */
    public record Extras(
            List<String> extraFiles,
            @Nullable ByteBuffer embeddedIndex,
            @Nullable String externalPath,
            @Nullable Long firstRowId,
            @Nullable List<String> writeColumns,
            @Nullable List<Long> writeColumnSequences) {
        public static final Extras NONE = new Extras(List.of(), null, null, null, null, null);
    }

    public boolean mayHoldRetractions() {
        return retractionCount == null || retractionCount > 0;
    }

    public DataFile atLevel(int newLevel) {
        return with(newLevel, 0);
    }

    /** For an append table, whose rows are numbered only in its manifests. */
    public DataFile withSequencesRaisedBy(long offset) {
        return with(level, offset);
    }

    private DataFile with(int newLevel, long sequenceOffset) {
        return new DataFile(
                name,
                sizeBytes,
                rowCount,
                minKey,
                maxKey,
                keyStats,
                valueStats,
                valueStatsColumns,
                minSequence + sequenceOffset,
                maxSequence + sequenceOffset,
                schemaId,
                newLevel,
                creationTime,
                retractionCount,
                source,
                extras);
    }
}
