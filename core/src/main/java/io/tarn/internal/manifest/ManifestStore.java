package io.tarn.internal.manifest;

import io.tarn.error.TarnException;
import io.tarn.internal.avro.AvroEncoder;
import io.tarn.internal.avro.AvroFileReader;
import io.tarn.internal.avro.AvroFileWriter;
import io.tarn.internal.avro.AvroLayout;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.Storage;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes a table's manifests, manifest lists and index manifests. Thread-safe. Returned lists are immutable.
 * Written files are not synced: the committer does that.
 */
public final class ManifestStore {
    /** Each manifest from {@link #writeSorted} but the last has this many entries or more, unless it is full. */
    public static final int SORTED_MANIFEST_ENTRIES = 2048;

    /** Every commit rewrites the list of manifests, so a large table gets larger manifests rather than more. */
    private static final int MAX_SORTED_MANIFESTS = 64;

    /** Covers what rivals merge from small commits. Larger ones are left to the decoder, which skips what is not wanted. */
    private static final int MAX_ENTRIES_KEPT_ON_READ = 512;

    private final Storage storage;
    private final Location directory;
    private final RowType partitionType;
    private final Map<String, String> options;
    private final FileCache<ManifestFile> lists = new FileCache<>(512 << 10);
    private final FileCache<ManifestEntry> manifests = new FileCache<>(4 << 20);
    private final FileCache<IndexEntry> indexes = new FileCache<>(1 << 20);
    private final FileCache<Excerpt> excerpts = new FileCache<>(1 << 20);

    /** All that a large manifest has of some partitions. */
    private record Excerpt(Set<BinaryRow> partitions, List<ManifestEntry> entries) {}

    public ManifestStore(Storage storage, Location table, RowType partitionType, Map<String, String> options) {
        this.storage = storage;
        this.directory = table.child("manifest");
        this.partitionType = partitionType;
        this.options = options;
    }

    public Location location(String name) {
        return directory.child(name);
    }

    public List<ManifestFile> readList(Snapshot.ManifestList list) {
        return readCached(lists, list.fileName(), list.sizeBytes(), ListCoder.LAYOUT, ListCoder::read);
    }

    public Snapshot.ManifestList writeList(List<ManifestFile> listed) {
        String name = newName("manifest-list-");
        return new Snapshot.ManifestList(name, writeCached(lists, name, listed, ListCoder.LAYOUT, ListCoder::write));
    }

    public List<IndexEntry> readIndex(String name) {
        return readCached(indexes, name, null, IndexCoder.LAYOUT, IndexCoder::read);
    }

    /** Returns the name of the new index manifest. */
    public String writeIndex(List<IndexEntry> entries) {
        String name = newName("index-manifest-");
        writeCached(indexes, name, entries, IndexCoder.LAYOUT, IndexCoder::write);
        return name;
    }

    public List<ManifestEntry> read(ManifestFile manifest) {
        List<ManifestEntry> cached = manifests.get(manifest.name());
        return cached != null ? cached : decode(manifest, new EntryCoder(null), isSmall(manifest));
    }

    /** The entries of the wanted buckets, in order. The filter is asked once for each run of one bucket's entries. */
    public List<ManifestEntry> read(ManifestFile manifest, Predicate<BucketId> wanted) {
        List<ManifestEntry> all = isSmall(manifest) ? read(manifest) : manifests.get(manifest.name());
        return all == null ? decode(manifest, new EntryCoder(wanted), false) : keep(all, wanted);
    }

    /** The entries of some partitions, in order. A write asks again as it commits and compacts, so a few are remembered. */
    public List<ManifestEntry> readPartitions(ManifestFile manifest, Set<BinaryRow> partitions) {
        Predicate<BucketId> wanted = bucket -> partitions.contains(bucket.partition());
        List<ManifestEntry> known = excerpt(manifest, partitions);
        if (known != null) {
            return keep(known, wanted);
        }
        List<ManifestEntry> entries = read(manifest, wanted);
        if (!isSmall(manifest) && entries.size() + partitions.size() <= MAX_ENTRIES_KEPT_ON_READ) {
            long sizeBytes = ManifestBytes.encode(entries).length
                    + partitions.stream()
                            .mapToLong(partition -> partition.bytes().length)
                            .sum();
            excerpts.put(manifest.name(), List.of(new Excerpt(Set.copyOf(partitions), entries)), sizeBytes);
        }
        return entries;
    }

    /** The entries of some buckets, in order, which lie in the given partitions. */
    public List<ManifestEntry> readBuckets(ManifestFile manifest, Set<BinaryRow> partitions, Set<BucketId> buckets) {
        List<ManifestEntry> known = excerpt(manifest, partitions);
        return known != null ? keep(known, buckets::contains) : read(manifest, buckets::contains);
    }

    private @Nullable List<ManifestEntry> excerpt(ManifestFile manifest, Set<BinaryRow> partitions) {
        List<Excerpt> known = excerpts.get(manifest.name());
        return known != null && known.get(0).partitions().containsAll(partitions)
                ? known.get(0).entries()
                : null;
    }

    private static List<ManifestEntry> keep(List<ManifestEntry> all, Predicate<BucketId> wanted) {
        EntryCoder filter = new EntryCoder(wanted);
        List<ManifestEntry> kept = new ArrayList<>();
        for (ManifestEntry entry : all) {
            if (filter.wants(entry.partition(), entry.bucket())) {
                kept.add(entry);
            }
        }
        return Collections.unmodifiableList(kept);
    }

    /** Entries that may lack their statistics, which are most of their size. They are for counting, and never for writing. */
    public List<ManifestEntry> readForCounting(ManifestFile manifest) {
        return isSmall(manifest) ? read(manifest) : decode(manifest, EntryCoder.withoutStats(), false);
    }

    /** Writes the entries in order, to as many manifests as their size needs: none for no entries. */
    public List<ManifestFile> write(List<ManifestEntry> entries, long schemaId) {
        long targetBytes = ManifestOptions.TARGET_FILE_SIZE.get(options);
        List<ManifestFile> written = new ArrayList<>();
        for (int from = 0, to = 0; from < entries.size(); from = to) {
            AvroFileWriter file = new AvroFileWriter(EntryCoder.LAYOUT, ManifestOptions.COMPRESSION.get(options));
            do {
                EntryCoder.write(entries.get(to++), file.next());
            } while (to < entries.size() && file.sizeBytes() < targetBytes);
            String name = newName("manifest-");
            List<ManifestEntry> held = List.copyOf(entries.subList(from, to));
            written.add(ManifestSummary.of(name, store(name, file), schemaId, partitionType, held));
            if (held.size() < SORTED_MANIFEST_ENTRIES) {
                manifests.put(name, held, file.plainBytes());
            }
        }
        return Collections.unmodifiableList(written);
    }

    /**
     * Writes the entries ordered by partition, and cuts between partitions, so that planning a few partitions reads few
     * manifests. Within a partition the entries keep their order.
     */
    public List<ManifestFile> writeSorted(List<ManifestEntry> entries, long schemaId) {
        int enough = Math.max(SORTED_MANIFEST_ENTRIES, entries.size() / MAX_SORTED_MANIFESTS);
        List<ManifestFile> written = new ArrayList<>();
        List<ManifestEntry> pending = new ArrayList<>();
        for (List<ManifestEntry> partition : new PartitionOrder(partitionType, entries).sortedGroups()) {
            pending.addAll(partition);
            if (pending.size() >= enough) {
                written.addAll(write(pending, schemaId));
                pending.clear();
            }
        }
        written.addAll(write(pending, schemaId));
        return Collections.unmodifiableList(written);
    }

    private static String newName(String prefix) {
        return prefix + Uuids.next() + "-0";
    }

    private static boolean isSmall(ManifestFile manifest) {
        return manifest.addedFiles() + manifest.deletedFiles() <= MAX_ENTRIES_KEPT_ON_READ;
    }

    private List<ManifestEntry> decode(ManifestFile manifest, EntryCoder coder, boolean caches) {
        return parse(manifest.name(), manifest.sizeBytes(), EntryCoder.LAYOUT, file -> {
            List<ManifestEntry> entries = file.readAll(coder::read);
            coder.checkCounts(manifest);
            if (caches) {
                manifests.put(manifest.name(), entries, file.plainBytes());
            }
            return entries;
        });
    }

    private <T> List<T> readCached(
            FileCache<T> cache,
            String name,
            @Nullable Long sizeBytes,
            AvroLayout layout,
            AvroFileReader.RecordReader<T> read) {
        List<T> cached = cache.get(name);
        if (cached != null) {
            return cached;
        }
        return parse(name, sizeBytes, layout, file -> {
            List<T> records = file.readAll(read);
            cache.put(name, records, file.plainBytes());
            return records;
        });
    }

    private <T> T parse(String name, @Nullable Long sizeBytes, AvroLayout layout, Function<AvroFileReader, T> read) {
        Location location = location(name);
        byte[] content = storage.read(location);
        if (sizeBytes != null && sizeBytes != content.length) {
            throw TarnException.corruptFile(
                    location, "it has " + content.length + " bytes, but " + sizeBytes + " were recorded", null);
        }
        try {
            return read.apply(new AvroFileReader(content, layout));
        } catch (IllegalArgumentException e) {
            throw TarnException.corruptFile(location, String.valueOf(e.getMessage()), e);
        } catch (TarnException e) {
            throw e.at("Cannot read " + location);
        }
    }

    private <T> long writeCached(
            FileCache<T> cache, String name, List<T> records, AvroLayout layout, BiConsumer<T, AvroEncoder> write) {
        AvroFileWriter file = new AvroFileWriter(layout, ManifestOptions.COMPRESSION.get(options));
        for (T record : records) {
            write.accept(record, file.next());
        }
        long sizeBytes = store(name, file);
        cache.put(name, List.copyOf(records), file.plainBytes());
        return sizeBytes;
    }

    private long store(String name, AvroFileWriter file) {
        byte[] content = file.finish();
        try (OutputFile output = storage.create(location(name))) {
            output.write(content);
        }
        return content.length;
    }
}
