package io.tarn.operation;

import io.tarn.error.TarnException;
import io.tarn.internal.datafile.DataFileOptions;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.SortedRun;
import io.tarn.internal.snapshot.ConsumerStore;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * How a table's files stand, and what to do about it. Only the latest snapshot's manifests are read, and the report's
 * size does not grow with the table.
 */
public final class Status {
    /** The most buckets, and the most consumers, that a report lists. */
    public static final int MAX_LISTED = 100;

    private static final long[] SIZE_BOUNDS = {
        64 << 10, 1 << 20, 8 << 20, 32 << 20, 128 << 20, 512 << 20, Long.MAX_VALUE
    };
    private static final Comparator<Bucket> WORST_FIRST = Comparator.comparingInt(Bucket::sortedRuns)
            .thenComparingInt(Bucket::smallFileCount)
            .thenComparingLong(Bucket::sizeBytes)
            .reversed();

    /**
     * A table at its latest snapshot.
     *
     * @param snapshot absent before the first commit
     * @param rowCount as stored, so with the replaced versions of keys
     * @param smallFileCount the files under half of {@code target-file-size} that share their bucket with another such
     * @param pendingFileCount the files of a postponed table that reads do not see yet
     * @param maxSortedRuns in any one bucket; 0 without a primary key
     * @param skew the size of the bucket that most exceeds the mean of its partition, as a multiple of that mean; 1 is
     *     even, as is any table without a fixed number of buckets
     * @param fileSizes the same ranges for every table, ascending
     * @param buckets those with the most sorted runs, then small files, then bytes
     * @param consumers those furthest behind
     * @param advice empty if all is well
     */
    public record Report(
            TableName table,
            Optional<Snapshot> snapshot,
            long snapshotCount,
            long rowCount,
            long sizeBytes,
            int fileCount,
            int smallFileCount,
            int pendingFileCount,
            int manifestCount,
            int partitionCount,
            int bucketCount,
            int maxSortedRuns,
            double skew,
            List<SizeRange> fileSizes,
            List<Bucket> buckets,
            List<ConsumerLag> consumers,
            List<Advice> advice) {}

    /** The files from one size up to, but not of, another. The last range ends at {@link Long#MAX_VALUE}. */
    public record SizeRange(long fromBytes, long toBytes, int fileCount, long sizeBytes) {}

    /**
     * One bucket's merge tree.
     *
     * @param partition such as {@code day=2024-01-02}; empty in a table without partitions
     * @param levels those that hold files, from 0, the newest
     */
    public record Bucket(
            String partition,
            int bucket,
            int sortedRuns,
            int fileCount,
            int smallFileCount,
            long sizeBytes,
            List<Level> levels) {}

    public record Level(int level, int fileCount, long sizeBytes) {}

    /**
     * How far a streaming reader is behind.
     *
     * @param lag the age of the oldest snapshot that it has yet to read
     */
    public record ConsumerLag(
            String id, long nextSnapshotId, long snapshotsBehind, Duration lag, Instant lastProgress) {}

    public enum Topic {
        SMALL_FILES,
        SORTED_RUNS,
        UNSEEN_ROWS,
        MANIFESTS,
        SNAPSHOTS,
        SKEW,
        CONSUMER_LAG
    }

    /** A finding in a sentence, and the SQL statement that mends it. */
    public record Advice(Topic topic, String finding, String remedy) {}

    private Status() {}

    /** Fails for a caller whom a row filter or mask binds, since partitions and counts tell of hidden rows. */
    public static Report of(Table table) {
        StoredTable.readable(table);
        TableStore store = StoredTable.unrestricted(table, "see the status of");
        while (true) {
            LiveFiles live = LiveFiles.latest(store);
            try {
                return report(store, live);
            } catch (TarnException e) {
                store.snapshots().rethrowUnlessExpired(live.snapshot(), e);
            }
        }
    }

    private static Report report(TableStore store, LiveFiles live) {
        List<ManifestEntry> files = live.allForCounting();
        List<ManifestEntry> placed =
                files.stream().filter(entry -> !entry.isPending()).toList();
        Map<BucketId, List<ManifestEntry>> byBucket = LiveFiles.byBucket(placed);
        long smallBytes = DataFileOptions.smallSizeBytes(store.schema());
        List<Map.Entry<BucketId, Bucket>> buckets = byBucket.entrySet().stream()
                .map(bucket -> Map.entry(bucket.getKey(), bucket(store, bucket.getValue(), smallBytes)))
                .sorted(Map.Entry.comparingByValue(WORST_FIRST))
                .toList();
        Optional<Snapshot> latest = Optional.ofNullable(live.snapshot());
        long latestId = latest.map(Snapshot::id).orElse(0L);
        Optional<Skew> skew = Skew.worst(store.schema(), byBucket.values());
        List<Advice> advice = new ArrayList<>();
        Report report = new Report(
                store.name(),
                latest,
                store.snapshots()
                        .earliest()
                        .map(earliest -> Math.max(1, latestId - earliest.id() + 1))
                        .orElse(0L),
                ManifestEntry.rowCount(files),
                ManifestEntry.sizeBytes(files),
                files.size(),
                buckets.stream()
                        .mapToInt(bucket -> bucket.getValue().smallFileCount())
                        .sum(),
                files.size() - placed.size(),
                live.manifests().size(),
                store.schema().partitionKeys().isEmpty()
                        ? 0
                        : ManifestEntry.partitions(files).size(),
                buckets.size(),
                buckets.isEmpty() ? 0 : buckets.get(0).getValue().sortedRuns(),
                skew.map(Skew::ratio).orElse(1.0),
                histogram(files),
                buckets.stream()
                        .limit(MAX_LISTED)
                        .map(bucket -> named(store, bucket.getKey(), bucket.getValue()))
                        .toList(),
                consumers(store, latestId),
                Collections.unmodifiableList(advice));
        advice.addAll(new Adviser(store, report).on(live, files, skew));
        return report;
    }

    /** Without its partition, which is spelled only for those that are listed. */
    private static Bucket bucket(TableStore store, List<ManifestEntry> files, long smallBytes) {
        Map<Integer, Level> levels = new TreeMap<>();
        int small = 0;
        for (ManifestEntry entry : files) {
            DataFile file = entry.file();
            small += file.sizeBytes() < smallBytes ? 1 : 0;
            levels.merge(
                    file.level(),
                    new Level(file.level(), 1, file.sizeBytes()),
                    (sum, one) -> new Level(sum.level(), sum.fileCount() + 1, sum.sizeBytes() + one.sizeBytes()));
        }
        return new Bucket(
                "",
                files.get(0).bucket(),
                store.schema().hasPrimaryKey() ? SortedRun.of(files).size() : 0,
                files.size(),
                small > 1 ? small : 0,
                ManifestEntry.sizeBytes(files),
                List.copyOf(levels.values()));
    }

    private static Bucket named(TableStore store, BucketId id, Bucket bucket) {
        return new Bucket(
                store.paths().describe(id.partition()),
                bucket.bucket(),
                bucket.sortedRuns(),
                bucket.fileCount(),
                bucket.smallFileCount(),
                bucket.sizeBytes(),
                bucket.levels());
    }

    private static List<SizeRange> histogram(List<ManifestEntry> files) {
        int[] counts = new int[SIZE_BOUNDS.length];
        long[] bytes = new long[SIZE_BOUNDS.length];
        for (ManifestEntry entry : files) {
            int range = 0;
            while (range < SIZE_BOUNDS.length - 1 && entry.file().sizeBytes() >= SIZE_BOUNDS[range]) {
                range++;
            }
            counts[range]++;
            bytes[range] += entry.file().sizeBytes();
        }
        return IntStream.range(0, SIZE_BOUNDS.length)
                .mapToObj(i -> new SizeRange(i == 0 ? 0 : SIZE_BOUNDS[i - 1], SIZE_BOUNDS[i], counts[i], bytes[i]))
                .toList();
    }

    private static List<ConsumerLag> consumers(TableStore store, long latestId) {
        return store.consumers().list().stream()
                .sorted(Comparator.comparingLong(ConsumerStore.Position::nextSnapshotId))
                .limit(MAX_LISTED)
                .map(consumer -> lag(store, consumer, latestId))
                .toList();
    }

    private static ConsumerLag lag(TableStore store, ConsumerStore.Position consumer, long latestId) {
        long next = consumer.nextSnapshotId();
        Optional<Snapshot> unread =
                next > latestId ? Optional.empty() : store.snapshots().after(next - 1);
        long millis = unread.map(first -> store.environment().clock().millis() - first.timeMillis())
                .orElse(0L);
        return new ConsumerLag(
                consumer.consumerId(),
                next,
                Math.max(0, latestId - next + 1),
                Duration.ofMillis(Math.max(0, millis)),
                Instant.ofEpochMilli(consumer.modifiedMillis()));
    }
}
