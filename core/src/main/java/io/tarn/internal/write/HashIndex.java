package io.tarn.internal.write;

import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.datafile.NewFiles;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.store.TableStore;
import io.tarn.storage.InputFile;
import io.tarn.storage.OutputFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which dynamic bucket of a partition each key hash belongs to. On disk it is one file of hashes for each bucket. */
final class HashIndex implements AutoCloseable {

    private static final int CHUNK_BYTES = 64 * 1024;

    private final TableStore store;
    private final BinaryRow partition;
    private final BucketFill fill;
    private final HashTable table;
    private final Map<Integer, IndexEntry> files = new HashMap<>();
    private final BitSet changed = new BitSet();
    private Set<IndexEntry> filesBeforeLastMessage = Set.of();

    HashIndex(TableStore store, BinaryRow partition, SlotMemory memory) {
        this.store = store;
        this.partition = partition;
        this.fill = new BucketFill(store.options());
        this.table = new HashTable(memory);
    }

    void load(Set<IndexEntry> committed) {
        table.reserve(committed.stream().mapToLong(IndexEntry::rowCount).sum());
        for (IndexEntry file : committed) {
            files.put(file.bucket(), file);
            try (InputFile input = store.storage().open(store.paths().indexFile(file))) {
                read(input, file);
            }
        }
        filesBeforeLastMessage = committed;
    }

    private void read(InputFile input, IndexEntry file) {
        long sizeBytes = input.sizeBytes();
        if (sizeBytes != file.rowCount() * Integer.BYTES) {
            throw TarnException.corruptFile(input.location(), "it should hold " + file.rowCount() + " hashes", null);
        }
        input.willReadAll();
        ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(sizeBytes, CHUNK_BYTES));
        for (long position = 0; position < sizeBytes; position += CHUNK_BYTES) {
            int length = (int) Math.min(CHUNK_BYTES, sizeBytes - position);
            input.read(position, chunk.array(), 0, length);
            for (int at = 0; at < length; at += Integer.BYTES) {
                int earlier = table.putIfAbsent(chunk.getInt(at), file.bucket());
                // Two of Paimon's writers can each give a key a bucket. Neither copy could then be updated safely.
                if (earlier != HashTable.ABSENT && earlier != file.bucket()) {
                    throw TarnException.unsupported(
                            "Cannot write to " + store.name() + ": concurrent writers put a key in both bucket "
                                    + earlier + " and bucket " + file.bucket() + ". Copy its rows into a new table.");
                }
                fill.add(file.bucket(), earlier == HashTable.ABSENT ? 1 : 0);
            }
        }
    }

    Collection<IndexEntry> files() {
        return files.values();
    }

    /** Whether nobody else has changed the committed index. This writer's last message may still be on its way. */
    boolean follows(Set<IndexEntry> committed) {
        return committed.equals(new HashSet<>(files.values())) || committed.equals(filesBeforeLastMessage);
    }

    int bucketOf(int hash) {
        int offered = fill.offer(hash);
        int known = table.putIfAbsent(hash, offered);
        if (known != HashTable.ABSENT) {
            return known;
        }
        fill.add(offered, 1);
        changed.set(offered);
        return offered;
    }

    /** Writes a new file for each bucket that got keys. */
    List<IndexEntry> writeChanges(NewFiles newFiles) {
        filesBeforeLastMessage = new HashSet<>(files.values());
        List<IndexEntry> written = new ArrayList<>();
        while (!changed.isEmpty()) {
            written.addAll(writeSome(newFiles));
        }
        written.forEach(file -> files.put(file.bucket(), file));
        return written;
    }

    /** One pass over the table fills as many files as may be open together. */
    private List<IndexEntry> writeSome(NewFiles newFiles) {
        IndexFile[] outputs = new IndexFile[changed.length()];
        List<IndexFile> open = new ArrayList<>();
        try {
            for (int bucket : changed.stream().limit(IndexFile.MAX_OPEN).toArray()) {
                outputs[bucket] = new IndexFile(newFiles.createIndexFile(new BucketId(partition, bucket)), bucket);
                open.add(outputs[bucket]);
                changed.clear(bucket);
            }
            table.forEach((hash, bucket) -> {
                if (bucket < outputs.length && outputs[bucket] != null) {
                    outputs[bucket].add(hash);
                }
            });
            return open.stream().map(IndexFile::finish).toList();
        } finally {
            open.forEach(file -> file.output.close());
        }
    }

    @Override
    public void close() {
        table.close();
    }

    private final class IndexFile {
        static final int MAX_OPEN = 128;

        private final OutputFile output;
        private final int bucket;
        private final ByteBuffer chunk;

        IndexFile(OutputFile output, int bucket) {
            this.output = output;
            this.bucket = bucket;
            this.chunk = ByteBuffer.allocate((int) Math.min(CHUNK_BYTES, fill.keysIn(bucket) * Integer.BYTES));
        }

        void add(int hash) {
            if (!chunk.putInt(hash).hasRemaining()) {
                output.write(chunk.clear().array());
            }
        }

        IndexEntry finish() {
            output.write(chunk.array(), 0, chunk.position());
            String name = output.location().name();
            return new IndexEntry(
                    partition, bucket, IndexEntry.HASH, name, output.position(), fill.keysIn(bucket), null, null);
        }
    }
}
