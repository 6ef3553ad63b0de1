package io.tarn.internal.write;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Which of a job's writers takes each key of a table with dynamic buckets: the owner of its bucket, or else of its hash. */
public final class KeyOwners implements AutoCloseable {
    private final TableStore store;
    private final Supplier<LiveFiles> state;
    private final IndexSharing sharing;
    private final SlotMemory memory;
    private final List<HashTable> tables = new ArrayList<>();
    private @Nullable Map<BinaryRow, Set<IndexEntry>> committed;

    public KeyOwners(TableStore store, int writers, Supplier<LiveFiles> state) {
        this.state = state;
        this.store = store;
        sharing = IndexSharing.among(writers, store.options());
        memory = new SlotMemory(store.memory().hashIndexBytes() / store.memory().cores());
    }

    /** From a key's hash to the position of its writer. This reads the partition's index, so keep the result. */
    public IntUnaryOperator in(BinaryRow partition) {
        // Only the keys in a bucket of another writer than their hash's: none, if the job's parallelism never changed.
        HashTable exceptions = new HashTable(memory);
        tables.add(exceptions);
        for (IndexEntry file : filesOf(partition)) {
            int owner = sharing.ownerOfBucket(file.bucket());
            if (sharing.mayHoldOthersKeys(file)) {
                HashIndex.read(store, file, hash -> {
                    if (sharing.ownerOfHash(hash) != owner) {
                        exceptions.putIfAbsent(hash, owner);
                    }
                });
            }
        }
        return hash -> {
            int owner = exceptions.get(hash);
            return owner == HashTable.ABSENT ? sharing.ownerOfHash(hash) : owner;
        };
    }

    private Set<IndexEntry> filesOf(BinaryRow partition) {
        if (committed == null) {
            committed = IndexEntry.hashIndexesByPartition(state.get().indexFiles());
        }
        return committed.getOrDefault(partition, Set.of());
    }

    @Override
    public void close() {
        tables.forEach(HashTable::close);
        tables.clear();
        memory.close();
    }
}
