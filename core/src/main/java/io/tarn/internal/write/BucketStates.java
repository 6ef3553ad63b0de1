package io.tarn.internal.write;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a writer must know of a table's buckets, from one snapshot and loaded as partitions turn up. */
public final class BucketStates {
    /** After this many separate reads of the manifests, one read of them all is cheaper than going on. */
    private static final int MAX_PARTIAL_LOADS = 8;

    private final LiveFiles live;
    private final Map<BucketId, Long> nextSequences = new HashMap<>();
    private final Map<BinaryRow, Integer> bucketCounts = new HashMap<>();
    private @Nullable Map<BinaryRow, Set<IndexEntry>> hashIndexes;
    private int loads;

    public BucketStates(LiveFiles live) {
        this.live = live;
    }

    public void load(List<BinaryRow> partitions) {
        if (loads <= MAX_PARTIAL_LOADS) {
            for (ManifestEntry entry :
                    loads < MAX_PARTIAL_LOADS ? live.inPartitions(new HashSet<>(partitions)) : live.all()) {
                nextSequences.merge(entry.bucketId(), entry.file().maxSequence() + 1, Math::max);
                if (!entry.isPending()) {
                    bucketCounts.put(entry.partition(), entry.totalBuckets());
                }
            }
            loads++;
        }
    }

    long nextSequence(BucketId bucket) {
        return nextSequences.getOrDefault(bucket, 0L);
    }

    /** A partition keeps the count that it was written with, so that a changed option never stores a key twice. */
    public int bucketCount(BinaryRow partition, int ifEmpty) {
        return bucketCounts.getOrDefault(partition, ifEmpty);
    }

    boolean hasFiles(BinaryRow partition) {
        return bucketCounts.containsKey(partition);
    }

    Set<IndexEntry> hashIndex(BinaryRow partition) {
        if (hashIndexes == null) {
            hashIndexes = IndexEntry.hashIndexesByPartition(live.indexFiles());
        }
        return hashIndexes.getOrDefault(partition, Set.of());
    }
}
