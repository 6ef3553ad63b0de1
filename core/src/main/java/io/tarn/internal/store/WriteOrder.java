package io.tarn.internal.store;

import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.BucketMode;
import io.tarn.schema.TableSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The order of rows in an append table's fixed buckets. It lies in the files' sequence ranges, which only manifests
 * hold, so a commit can give them out without touching a file. Files of other tables pass through unchanged.
 */
public final class WriteOrder {
    private WriteOrder() {}

    public static boolean isKept(TableSchema schema) {
        return !schema.hasPrimaryKey() && BucketMode.of(schema) == BucketMode.FIXED;
    }

    /** Oldest first. */
    public static List<ManifestEntry> sorted(List<ManifestEntry> files) {
        return files.stream()
                .sorted(Comparator.comparingLong(entry -> entry.file().minSequence()))
                .toList();
    }

    /** New files, which come oldest first, numbered after those that their buckets have. */
    public static List<ManifestEntry> after(
            TableSchema schema, List<ManifestEntry> earlier, List<ManifestEntry> added) {
        if (!isKept(schema)) {
            return added;
        }
        Map<BucketId, Long> next = new HashMap<>();
        earlier.forEach(entry -> next.merge(entry.bucketId(), entry.file().maxSequence() + 1, Math::max));
        return numbered(added, next);
    }

    /** Files that hold the rows of some neighbours, or fewer, numbered from where those began. */
    public static List<ManifestEntry> inPlaceOf(
            TableSchema schema, List<ManifestEntry> replaced, List<ManifestEntry> added) {
        if (!isKept(schema)) {
            return added;
        }
        Map<BucketId, Long> next = new HashMap<>();
        replaced.forEach(entry -> next.merge(entry.bucketId(), entry.file().minSequence(), Math::min));
        return numbered(added, next);
    }

    private static List<ManifestEntry> numbered(List<ManifestEntry> files, Map<BucketId, Long> next) {
        List<ManifestEntry> numbered = new ArrayList<>();
        for (ManifestEntry entry : files) {
            DataFile file = entry.file()
                    .withSequencesRaisedBy(next.getOrDefault(entry.bucketId(), 0L)
                            - entry.file().minSequence());
            next.put(entry.bucketId(), file.maxSequence() + 1);
            numbered.add(entry.withFile(file));
        }
        return numbered;
    }
}
