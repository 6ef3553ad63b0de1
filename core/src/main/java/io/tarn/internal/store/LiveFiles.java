package io.tarn.internal.store;

import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.ManifestFile;
import io.tarn.predicate.Predicate;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the data and index files of a snapshot, reading only the manifests that can matter. */
public final class LiveFiles {
    /** Below this, reading manifests takes less time than waking a thread. */
    private static final long MIN_PARALLEL_ENTRIES = 2000;

    private static final int SPARE_ENTRIES = 32;
    private static final int SPARE_MANIFESTS = 8;
    private static final int ENTRIES_FOR_A_MANIFEST = 250;

    private final TableStore store;
    private final @Nullable Snapshot snapshot;
    private final List<ManifestFile> manifests = new ArrayList<>();

    /** Without a snapshot, the table is empty. */
    public LiveFiles(TableStore store, @Nullable Snapshot snapshot) {
        this.store = store;
        this.snapshot = snapshot;
        if (snapshot != null) {
            manifests.addAll(store.manifests().readList(snapshot.base()));
            manifests.addAll(store.manifests().readList(snapshot.delta()));
        }
    }

    public static LiveFiles latest(TableStore store) {
        while (true) {
            Snapshot latest = store.snapshots().latest().orElse(null);
            store.schemas().forgetReplaced(store.schema().id());
            try {
                return new LiveFiles(store, latest);
            } catch (TarnException e) {
                store.snapshots().rethrowUnlessExpired(latest, e);
            }
        }
    }

    public @Nullable Snapshot snapshot() {
        return snapshot;
    }

    /** Whether every snapshot after an earlier state is known, and is a compaction. */
    public boolean isOnlyCompactedSince(LiveFiles earlier) {
        Snapshot at = snapshot;
        Snapshot then = earlier.snapshot;
        while (at != null && then != null && at.id() > then.id() && at.commitKind() == CommitKind.COMPACT) {
            at = store.snapshots().find(at.id() - 1).orElse(null);
        }
        return Objects.equals(at, then);
    }

    /** In the order of replay. */
    public List<ManifestFile> manifests() {
        return manifests;
    }

    /** The entries that a read of all manifests holds in memory, known without reading them. */
    public long entryCount() {
        return entryCount(manifests);
    }

    public static long entryCount(List<ManifestFile> manifests) {
        long count = 0;
        for (ManifestFile manifest : manifests) {
            count += manifest.addedFiles() + manifest.deletedFiles();
        }
        return count;
    }

    /** Whether merging the manifests would save every plan much of its work. */
    public boolean hasWastefulManifests() {
        long dead = 2 * manifests.stream().mapToLong(ManifestFile::deletedFiles).sum();
        long live = entryCount() - dead;
        return dead > live + SPARE_ENTRIES || manifests.size() > SPARE_MANIFESTS + live / ENTRIES_FOR_A_MANIFEST;
    }

    public List<IndexEntry> indexFiles() {
        String name = snapshot == null ? null : snapshot.indexManifest();
        return name == null ? List.of() : store.manifests().readIndex(name);
    }

    public List<ManifestEntry> all() {
        return matching(Filter.ALL);
    }

    /** All files, perhaps without their statistics. They are for counting, and never for a scan or a commit. */
    public List<ManifestEntry> allForCounting() {
        return replay(manifests, store.manifests()::readForCounting);
    }

    /** The files of the given partitions. */
    public List<ManifestEntry> inPartitions(Set<BinaryRow> partitions) {
        return replay(manifestsOf(partitions), manifest -> store.manifests().readPartitions(manifest, partitions));
    }

    /** The files of the given buckets. */
    public List<ManifestEntry> inBuckets(Set<BucketId> buckets) {
        Set<BinaryRow> partitions = buckets.stream().map(BucketId::partition).collect(Collectors.toSet());
        return replay(
                manifestsOf(partitions), manifest -> store.manifests().readBuckets(manifest, partitions, buckets));
    }

    /** The files of the partitions that match a filter on partition columns. */
    public List<ManifestEntry> matching(Filter partitions) {
        PartitionMatcher matcher = new PartitionMatcher(store.schema().partitionType(), partitions);
        return replay(
                mayMatch(partitions),
                manifest -> store.manifests().read(manifest, bucket -> matcher.matches(bucket.partition())));
    }

    /** Groups files by bucket, keeping their order. */
    public static Map<BucketId, List<ManifestEntry>> byBucket(List<ManifestEntry> entries) {
        Map<BucketId, List<ManifestEntry>> buckets = new LinkedHashMap<>();
        for (ManifestEntry entry : entries) {
            buckets.computeIfAbsent(entry.bucketId(), bucket -> new ArrayList<>())
                    .add(entry);
        }
        return buckets;
    }

    /** The manifests that may name files of the given partitions, in the order of replay. */
    public List<ManifestFile> manifestsOf(Set<BinaryRow> partitions) {
        return partitions.isEmpty() ? List.of() : mayMatch(covering(partitions));
    }

    private List<ManifestFile> mayMatch(Filter partitions) {
        boolean[] mayMatch =
                partitions.mayMatch(new ManifestZones(store.schema().partitionType(), manifests));
        List<ManifestFile> relevant = new ArrayList<>();
        for (int i = 0; i < mayMatch.length; i++) {
            if (mayMatch[i]) {
                relevant.add(manifests.get(i));
            }
        }
        return relevant;
    }

    private List<ManifestEntry> replay(List<ManifestFile> relevant, Function<ManifestFile, List<ManifestEntry>> read) {
        List<ManifestEntry> live = ManifestReplay.net(workersFor(relevant).map(relevant, read));
        for (ManifestEntry entry : live) {
            if (entry.kind() == ManifestEntry.Kind.DELETE) {
                throw TarnException.corruptFile(
                        "the manifests of " + store.name(),
                        "they delete " + entry.file().name() + ", which they never added",
                        null);
            }
        }
        return live;
    }

    private Workers workersFor(List<ManifestFile> relevant) {
        if (store.storage().callsWait(store.paths().root())) {
            return Workers.requests();
        }
        return entryCount(relevant) < MIN_PARALLEL_ENTRIES ? new Workers(1) : store.workers();
    }

    /** A filter that matches at least the given partitions. */
    private Filter covering(Set<BinaryRow> partitions) {
        RowType type = store.schema().partitionType();
        List<List<@Nullable Object>> rows =
                BinaryRow.toBatch(type, List.copyOf(partitions)).rows();
        List<Predicate> columns = new ArrayList<>();
        for (int field = 0; field < type.size(); field++) {
            List<@Nullable Object> values = new ArrayList<>();
            for (List<@Nullable Object> row : rows) {
                values.add(row.get(field));
            }
            String name = type.field(field).name();
            Predicate listed = Predicate.in(name, values);
            columns.add(values.contains(null) ? Predicate.or(listed, Predicate.isNull(name)) : listed);
        }
        return Filter.bind(new Predicate.And(columns), type);
    }
}
