package io.tarn.internal.deletion;

import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.storage.InputFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The deletion vectors of one bucket, or of some of its files. Immutable; bitmaps are read when asked for. */
public final class DeletionVectors {
    public static final DeletionVectors NONE = new DeletionVectors(List.of());

    private final List<IndexEntry> indexFiles;
    private final Map<String, Place> places = new HashMap<>();

    private record Place(IndexEntry file, IndexEntry.VectorRange range) {}

    public DeletionVectors(List<IndexEntry> indexFiles) {
        this.indexFiles = List.copyOf(indexFiles);
        for (IndexEntry file : indexFiles) {
            rangesOf(file).forEach(range -> places.put(range.dataFileName(), new Place(file, range)));
        }
    }

    /** The vectors of each bucket in a snapshot; {@link #NONE} for one without any. */
    public static Function<BucketId, DeletionVectors> of(TableStore store, LiveFiles live) {
        Map<BucketId, List<IndexEntry>> buckets = new HashMap<>();
        // A primary-key table cannot have the option switched off over its vectors, so its index need not be read.
        if (!store.schema().hasPrimaryKey() || ChangeOptions.hasDeletionVectors(store.schema())) {
            for (IndexEntry file : live.indexFiles()) {
                if (file.type().equals(IndexEntry.DELETION_VECTORS)) {
                    buckets.computeIfAbsent(file.bucketId(), bucket -> new ArrayList<>())
                            .add(file);
                }
            }
        }
        Map<BucketId, DeletionVectors> vectors = new HashMap<>();
        buckets.forEach((bucket, files) -> vectors.put(bucket, new DeletionVectors(files)));
        return bucket -> vectors.getOrDefault(bucket, NONE);
    }

    /** How many rows of some files are deleted, given the vectors of each bucket. */
    public static long countDeleted(
            TableStore store, Function<BucketId, DeletionVectors> vectors, List<ManifestEntry> files) {
        return files.stream()
                .mapToLong(entry -> vectors.apply(entry.bucketId())
                        .read(store, entry.file().name())
                        .getLongCardinality())
                .sum();
    }

    static List<IndexEntry.VectorRange> rangesOf(IndexEntry file) {
        return Objects.requireNonNullElse(file.vectorRanges(), List.of());
    }

    public List<IndexEntry> indexFiles() {
        return indexFiles;
    }

    public boolean covers(ManifestEntry file) {
        return places.containsKey(file.file().name());
    }

    /** How many rows of a file are deleted; null if only its vector would tell. */
    public @Nullable Long deletedRows(ManifestEntry file) {
        Place place = places.get(file.file().name());
        return place == null ? Long.valueOf(0) : place.range().cardinality();
    }

    /** Only the vectors of these files, to travel with a split. */
    public DeletionVectors restrictedTo(List<ManifestEntry> files) {
        if (places.isEmpty()) {
            return this;
        }
        List<IndexEntry> entries = new ArrayList<>();
        for (ManifestEntry entry : files) {
            Place place = places.get(entry.file().name());
            if (place != null) {
                IndexEntry file = place.file();
                entries.add(new IndexEntry(
                        file.partition(),
                        file.bucket(),
                        file.type(),
                        file.fileName(),
                        file.sizeBytes(),
                        1,
                        List.of(place.range()),
                        file.externalPath()));
            }
        }
        return new DeletionVectors(entries);
    }

    /** Whether both are the same state of a bucket. Index files never change, so their names tell. */
    public boolean isSameAs(DeletionVectors other) {
        return new HashSet<>(indexFiles).equals(new HashSet<>(other.indexFiles));
    }

    /** The deleted positions of a data file, in a bitmap that the caller owns. */
    public RoaringBitmap read(TableStore store, String dataFileName) {
        Place place = places.get(dataFileName);
        if (place == null) {
            return new RoaringBitmap();
        }
        try (InputFile input = store.storage().open(store.paths().indexFile(place.file()))) {
            // The 32-bit form records its length without the frame, and the 64-bit form with it.
            long length = Math.min(
                    (long) place.range().length() + VectorCoding.FRAME_BYTES,
                    input.sizeBytes() - place.range().offset());
            byte[] bytes = new byte[(int) Math.max(0, length)];
            input.read(place.range().offset(), bytes, 0, bytes.length);
            return VectorCoding.decode(bytes, input.location(), dataFileName);
        }
    }
}
