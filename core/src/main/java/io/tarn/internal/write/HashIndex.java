package io.tarn.internal.write;

import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.datafile.NewFiles;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.store.WriterSlot;
import io.tarn.storage.InputFile;
import io.tarn.storage.OutputFile;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;

/** Which dynamic bucket of a partition each key hash belongs to. On disk it is one file of hashes for each bucket. */
final class HashIndex implements AutoCloseable {

    private static final int CHUNK_BYTES = 64 * 1024;

    private final TableStore store;
    private final BinaryRow partition;
    private final BucketFill fill;
    private final HashTable table;
    private final Map<Integer, IndexEntry> files = new HashMap<>();
    private final BitSet changed = new BitSet();
    private final IndexSharing sharing;
    private final int position;
    /** The views of the index before each of this writer's messages that may still be on their way, oldest first. */
    private final Deque<Map<Integer, String>> earlierViews = new ArrayDeque<>();

    private boolean hasStrayKeys;

    HashIndex(TableStore store, BinaryRow partition, SlotMemory memory, WriterSlot slot) {
        this.store = store;
        this.partition = partition;
        sharing = IndexSharing.among(slot.count(), store.options());
        position = slot.positionIn(partition);
        fill = new BucketFill(store.options(), sharing.ownerOfBucket(position), sharing.sharers());
        table = new HashTable(memory);
    }

    /** Loads this writer's own buckets, and its own hashes from the others. */
    void load(Set<IndexEntry> committed) {
        table.reserve(committed.stream().mapToLong(IndexEntry::rowCount).sum() / sharing.sharers());
        for (IndexEntry file : committed) {
            files.put(file.bucket(), file);
            if (sharing.ownerOfBucket(file.bucket()) == position) {
                read(store, file, hash -> add(hash, file.bucket()));
            } else if (sharing.mayHoldOthersKeys(file)) {
                read(store, file, hash -> {
                    if (sharing.ownerOfHash(hash) == position) {
                        add(hash, file.bucket());
                    }
                });
            }
        }
    }

    private void add(int hash, int bucket) {
        int earlier = table.putIfAbsent(hash, bucket);
        // Two of Paimon's writers can each give a key a bucket. Neither copy could then be updated safely.
        if (earlier != HashTable.ABSENT && earlier != bucket) {
            throw TarnException.unsupported(
                    "Cannot write to " + store.name() + ": concurrent writers put a key in both bucket " + earlier
                            + " and bucket " + bucket + ". Copy its rows into a new table.");
        }
        fill.add(bucket, earlier == HashTable.ABSENT ? 1 : 0);
    }

    static void read(TableStore store, IndexEntry file, IntConsumer hashes) {
        try (InputFile input = store.storage().open(store.paths().indexFile(file))) {
            long sizeBytes = input.sizeBytes();
            if (sizeBytes != file.rowCount() * Integer.BYTES) {
                throw TarnException.corruptFile(
                        input.location(), "it should hold " + file.rowCount() + " hashes", null);
            }
            input.willReadAll();
            ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(sizeBytes, CHUNK_BYTES));
            for (long offset = 0; offset < sizeBytes; offset += CHUNK_BYTES) {
                int length = (int) Math.min(CHUNK_BYTES, sizeBytes - offset);
                input.read(offset, chunk.array(), 0, length);
                for (int at = 0; at < length; at += Integer.BYTES) {
                    hashes.accept(chunk.getInt(at));
                }
            }
        }
    }

    Collection<IndexEntry> files() {
        return files.values();
    }

    /** Whether nobody else has changed what this writer relies on. Its own last messages may still be on their way. */
    boolean follows(Set<IndexEntry> committed) {
        Map<Integer, String> view = sharing.view(committed, position);
        while (!earlierViews.isEmpty() && !earlierViews.getFirst().equals(view)) {
            earlierViews.removeFirst();
        }
        return !earlierViews.isEmpty() || view.equals(sharing.view(files.values(), position));
    }

    /** Whether a key arrived that this writer does not know, and that another may have placed. */
    boolean hasStrayKeys() {
        return hasStrayKeys;
    }

    /** Makes {@link #bucketOf} quicker for these hashes. */
    void prefetch(int[] hashes, int from, int to) {
        table.prefetch(hashes, from, to);
    }

    int bucketOf(int hash) {
        int offered = fill.offer(hash);
        int known = table.putIfAbsent(hash, offered);
        if (known != HashTable.ABSENT) {
            return known;
        }
        hasStrayKeys |= sharing.ownerOfHash(hash) != position;
        fill.add(offered, 1);
        changed.set(offered);
        return offered;
    }

    /** Writes a new file for each bucket that got keys. */
    List<IndexEntry> writeChanges(NewFiles newFiles) {
        if (!changed.isEmpty()) {
            earlierViews.add(sharing.view(files.values(), position));
        }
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
                outputs[bucket] = new IndexFile(
                        newFiles.createIndexFile(
                                new BucketId(partition, bucket), sharing.suffixAfter(files.get(bucket))),
                        bucket);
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
