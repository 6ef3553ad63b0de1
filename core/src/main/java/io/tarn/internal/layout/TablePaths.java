package io.tarn.internal.layout;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The places of a table's data and index files. Manifests hold only names, so these must match Paimon's exactly. Thread-safe. */
public final class TablePaths {
    private static final int MAX_CACHED_DIRECTORIES = 16_384;
    private static final int POSTPONED_BUCKET = -2;

    private final Location root;
    private final Location dataRoot;
    private final boolean indexesBesideData;
    private final PartitionNames partitions;
    private final Map<BucketId, Location> directories = new ConcurrentHashMap<>();

    public TablePaths(Location table, TableSchema schema) {
        root = table;
        Optional<String> dataDirectory = LayoutOptions.DATA_DIRECTORY.find(schema.options());
        dataRoot = dataDirectory.isEmpty() ? table : table.resolve(dataDirectory.get());
        indexesBesideData = LayoutOptions.INDEX_IN_DATA_DIRECTORY.get(schema.options());
        partitions = new PartitionNames(schema);
    }

    public Location root() {
        return root;
    }

    /** The directory that holds the partitions. */
    public Location dataRoot() {
        return dataRoot;
    }

    public Location bucketDirectory(BucketId bucket) {
        Location directory = directories.get(bucket);
        if (directory == null) {
            String number = bucket.bucket() == POSTPONED_BUCKET ? "postpone" : String.valueOf(bucket.bucket());
            // Staged rows of several partitions have none of their own.
            String partition = bucket.partition().fieldCount() == 0 ? "" : partitions.directory(bucket.partition());
            directory = dataRoot.child(partition + "bucket-" + number);
            if (directories.size() >= MAX_CACHED_DIRECTORIES) {
                directories.clear();
            }
            directories.put(bucket, directory);
        }
        return directory;
    }

    public Location dataFile(BucketId bucket, DataFile file) {
        String external = file.extras().externalPath();
        return external != null
                ? new Location(external)
                : bucketDirectory(bucket).child(file.name());
    }

    public Location indexFile(IndexEntry entry) {
        String external = entry.externalPath();
        return external != null ? new Location(external) : indexFile(entry.bucketId(), entry.fileName());
    }

    public Location indexFile(BucketId bucket, String fileName) {
        return (indexesBesideData ? bucketDirectory(bucket) : root.child("index")).child(fileName);
    }

    /** A partition's values as its directory spells them, before escaping. */
    public List<String> partitionTexts(BinaryRow partition) {
        return partitions.texts(partition);
    }

    /** The same texts by their keys, in order. Null and blank values all have the default name. */
    public Map<String, String> partitionSpec(BinaryRow partition) {
        return partitions.spec(partition);
    }

    /** A partition for a message, such as {@code day=2024-01-02, city=NULL}; empty for an unpartitioned table. */
    public String describe(BinaryRow partition) {
        return partitions.describe(partition);
    }
}
