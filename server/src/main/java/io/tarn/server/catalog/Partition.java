package io.tarn.server.catalog;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.layout.PartitionNames;
import io.tarn.server.database.Row;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A partition, as the protocol describes it. A negative figure is unknown.
 *
 * @param spec a value for each partition key, in their order
 */
public record Partition(
        Map<String, String> spec, Figures figures, boolean done, Map<String, String> options, Authorship authorship) {
    static final String PATH = "path";

    public record Figures(long recordCount, long sizeBytes, long fileCount, long lastFileTime, long totalBuckets) {
        static final Figures UNKNOWN = new Figures(-1, -1, -1, -1, -1);

        public static Figures of(JsonObject json) {
            return new Figures(
                    json.number("recordCount", -1),
                    json.number("fileSizeInBytes", -1),
                    json.number("fileCount", -1),
                    json.number("lastFileCreationTime", -1),
                    json.number("totalBuckets", -1));
        }

        Figures plus(Figures more) {
            return combined(more, Long::sum, Math::max);
        }

        Figures replacedBy(Figures newer) {
            return combined(newer, (old, given) -> given, (old, given) -> given);
        }

        private Figures combined(Figures other, LongBinaryOperator counts, LongBinaryOperator times) {
            return new Figures(
                    known(recordCount, other.recordCount, counts),
                    known(sizeBytes, other.sizeBytes, counts),
                    known(fileCount, other.fileCount, counts),
                    known(lastFileTime, other.lastFileTime, times),
                    other.totalBuckets < 0 ? totalBuckets : other.totalBuckets);
        }

        private static long known(long stored, long given, LongBinaryOperator both) {
            return given < 0 ? stored : stored < 0 ? given : both.applyAsLong(stored, given);
        }
    }

    /** As {@code k1=v1/k2=v2}, which patterns are matched against. */
    public String name() {
        return name(spec);
    }

    static String name(Map<String, String> spec) {
        return spec.entrySet().stream()
                .map(value -> value.getKey() + "=" + value.getValue())
                .collect(Collectors.joining("/"));
    }

    /** The relative directory. Unlike a name, no two partitions share one. */
    static String key(Map<String, String> spec) {
        return PartitionNames.directory(List.copyOf(spec.keySet()), List.copyOf(spec.values()));
    }

    public String key() {
        return key(spec);
    }

    public Map<String, @Nullable Object> toTree() {
        return authorship.addTo(Json.object(
                "spec",
                spec,
                "recordCount",
                figures.recordCount,
                "fileSizeInBytes",
                figures.sizeBytes,
                "fileCount",
                figures.fileCount,
                "lastFileCreationTime",
                figures.lastFileTime,
                "totalBuckets",
                figures.totalBuckets,
                "done",
                done,
                "options",
                options));
    }

    static Partition of(Row row) {
        JsonObject json = JsonObject.parse(row.text("content"));
        return new Partition(
                json.textMap("spec"),
                Figures.of(json),
                json.flag("done"),
                json.textMap("options"),
                new Authorship(
                        json.text("createdBy"),
                        json.number("createdAt"),
                        json.text("updatedBy"),
                        json.number("updatedAt")));
    }
}
