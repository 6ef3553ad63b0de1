package io.tarn.internal.manifest;

import static io.tarn.internal.manifest.Fields.INT;
import static io.tarn.internal.manifest.Fields.required;

import io.tarn.internal.avro.AvroDecoder;
import io.tarn.internal.avro.AvroEncoder;
import io.tarn.internal.avro.AvroLayout;
import io.tarn.internal.binaryrow.BinaryRow;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The records of a manifest. An instance reads one run of them, in which equal partitions share one object. */
final class EntryCoder {
    static final AvroLayout LAYOUT = Fields.layout(
            required("_VERSION", INT),
            required("_KIND", INT),
            required("_PARTITION", Fields.BYTES),
            required("_BUCKET", INT),
            required("_TOTAL_BUCKETS", INT),
            required("_FILE", DataFileCoder.SCHEMA));

    private static final int VERSION = 2;

    private final @Nullable Predicate<BucketId> wanted;
    private final boolean keepsStats;
    private final DataFileCoder files = new DataFileCoder();
    private final Map<BinaryRow, BinaryRow> partitions = new HashMap<>();
    private BinaryRow partition = BinaryRow.EMPTY;
    private @Nullable BucketId asked;
    private boolean isWanted = true;
    private long additions;
    private long deletions;

    /** Without {@code wanted}, all entries are read. */
    EntryCoder(@Nullable Predicate<BucketId> wanted) {
        this(wanted, true);
    }

    private EntryCoder(@Nullable Predicate<BucketId> wanted, boolean keepsStats) {
        this.wanted = wanted;
        this.keepsStats = keepsStats;
    }

    static EntryCoder withoutStats() {
        return new EntryCoder(null, false);
    }

    static void write(ManifestEntry entry, AvroEncoder out) {
        out.writeLong(VERSION);
        out.writeLong(entry.kind() == ManifestEntry.Kind.ADD ? 0 : 1);
        out.writeBytes(entry.partition().bytes());
        out.writeLong(entry.bucket());
        out.writeLong(entry.totalBuckets());
        DataFileCoder.write(entry.file(), out);
    }

    /** Reads a record; null if its bucket is not wanted. */
    @Nullable
    ManifestEntry read(AvroDecoder in) {
        Fields.readVersion(in, VERSION);
        boolean adds = in.readChoice(2) == 0;
        additions += adds ? 1 : 0;
        deletions += adds ? 0 : 1;
        readPartition(in);
        int bucket = in.readInt();
        int totalBuckets = in.readInt();
        if (!wants(partition, bucket)) {
            files.skip(in);
            return null;
        }
        ManifestEntry.Kind kind = adds ? ManifestEntry.Kind.ADD : ManifestEntry.Kind.DELETE;
        return new ManifestEntry(kind, partition, bucket, totalBuckets, files.read(in, keepsStats));
    }

    /** Asks the filter once for each run of entries of one bucket. */
    boolean wants(BinaryRow inPartition, int bucket) {
        if (wanted != null
                && (asked == null
                        || asked.bucket() != bucket
                        || !asked.partition().equals(inPartition))) {
            asked = new BucketId(inPartition, bucket);
            isWanted = wanted.test(asked);
        }
        return isWanted;
    }

    /** Fails unless the records so far, skipped ones included, are as many as the manifest's list says. */
    void checkCounts(ManifestFile manifest) {
        if (additions != manifest.addedFiles() || deletions != manifest.deletedFiles()) {
            throw new IllegalArgumentException("it adds " + additions + " and deletes " + deletions
                    + " files, but its list says " + manifest.addedFiles() + " and " + manifest.deletedFiles());
        }
    }

    private void readPartition(AvroDecoder in) {
        int start = Fields.skipRow(in);
        if (!in.matchesSince(start, partition.bytes())) {
            BinaryRow row = new BinaryRow(in.copySince(start));
            partition = Objects.requireNonNullElse(partitions.putIfAbsent(row, row), row);
        }
    }
}
