package io.tarn.internal.commit;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.write.WrittenFiles;
import io.tarn.schema.TableSchema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Checks that what writers assumed of a table's buckets still holds, each message after those before it. */
final class WriteConflicts {
    private final Map<BucketId, Long> maxSequences = new HashMap<>();
    private final Map<BinaryRow, Integer> bucketCounts = new HashMap<>();
    private final Map<BinaryRow, Set<IndexEntry>> hashIndexes;
    private final boolean hasPrimaryKey;
    private final ToIntFunction<BinaryRow> firstCounts;

    /** {@code firstCounts} gives the bucket count of a partition without files. */
    WriteConflicts(
            TableSchema schema,
            List<ManifestEntry> liveFiles,
            List<IndexEntry> liveIndexFiles,
            ToIntFunction<BinaryRow> firstCounts) {
        this.hasPrimaryKey = schema.hasPrimaryKey();
        this.firstCounts = firstCounts;
        liveFiles.forEach(this::add);
        hashIndexes = IndexEntry.hashIndexesByPartition(liveIndexFiles);
    }

    boolean admitsAll(List<WrittenFiles> messages) {
        for (WrittenFiles message : messages) {
            Map<BinaryRow, Set<IndexEntry>> assumed = IndexEntry.hashIndexesByPartition(message.assumedIndex());
            for (ManifestEntry entry : message.dataFiles()) {
                if (!admits(entry, assumed.getOrDefault(entry.partition(), Set.of()))) {
                    return false;
                }
            }
            message.dataFiles().forEach(this::add);
            for (IndexEntry file : message.indexFiles()) {
                Set<IndexEntry> index = hashIndexes.computeIfAbsent(file.partition(), partition -> new HashSet<>());
                index.removeIf(old -> old.bucket() == file.bucket());
                index.add(file);
            }
        }
        return true;
    }

    private boolean admits(ManifestEntry entry, Set<IndexEntry> assumedIndex) {
        if (entry.isPending()) {
            return true;
        }
        if (hasPrimaryKey
                && entry.file().minSequence() <= maxSequences.getOrDefault(entry.bucketId(), Long.MIN_VALUE)) {
            return false;
        }
        return entry.totalBuckets() > 0
                ? entry.totalBuckets() == bucketCounts.computeIfAbsent(entry.partition(), firstCounts::applyAsInt)
                : assumedIndex.equals(hashIndexes.getOrDefault(entry.partition(), Set.of()));
    }

    private void add(ManifestEntry entry) {
        maxSequences.merge(entry.bucketId(), entry.file().maxSequence(), Math::max);
        if (!entry.isPending()) {
            bucketCounts.put(entry.partition(), entry.totalBuckets());
        }
    }
}
