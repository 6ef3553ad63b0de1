package io.tarn.internal.lookup;

import static java.util.Objects.requireNonNull;

import io.tarn.internal.avro.AvroDecoder;
import io.tarn.internal.avro.AvroEncoder;
import io.tarn.internal.options.Option;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.internal.store.TableStore;
import io.tarn.storage.InputFile;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.ScratchDirectory;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The room for cached blocks. When the heap or the disk share is used up, every block is dropped and it starts anew. */
public final class BlockCache implements AutoCloseable {
    private static final Option<Long> MAX_MEMORY = Option.size(
            "lookup.cache-max-memory-size",
            "256 mb",
            "The heap for what lookups cache; at most an eighth of it is used.");
    private static final Option<Long> MAX_DISK = Option.size(
            "lookup.cache-max-disk-size",
            "16 gb",
            "The temporary file space for the cached rows that do not fit the heap.");

    public static final List<Option<?>> OPTIONS = List.of(MAX_MEMORY, MAX_DISK);

    private final long maxHeapBytes;
    private final long maxDiskBytes;
    private final List<Runnable> holders = new ArrayList<>();
    private @Nullable ScratchDirectory scratch;
    private @Nullable OutputFile output;
    private @Nullable InputFile input;
    private long heapBytes;

    BlockCache(TableStore store) {
        maxHeapBytes = heapBytes(store.options(), store.memory());
        maxDiskBytes = MAX_DISK.get(store.options());
    }

    static long heapBytes(Map<String, String> options, MemoryBudget memory) {
        return Math.min(MAX_MEMORY.get(options), memory.hashIndexBytes());
    }

    /** Call between lookups, since it may drop every block. */
    void trim() {
        if (heapBytes > maxHeapBytes || (output != null && output.position() > maxDiskBytes)) {
            close();
        }
    }

    /** A block's records. */
    interface Stored {
        AvroDecoder read(int from, int to);
    }

    /** Stores a block's records, on the heap while half its share is free. {@code drop} is run when they go. */
    Stored add(AvroEncoder records, long otherBytes, Runnable drop) {
        holders.add(drop);
        heapBytes += otherBytes;
        if (heapBytes + records.size() <= maxHeapBytes / 2) {
            heapBytes += records.size();
            byte[] held = records.toBytes();
            return (from, to) -> new AvroDecoder(held, from, to);
        }
        if (output == null) {
            Storage disk = new LocalStorage();
            scratch = new ScratchDirectory();
            output = disk.create(Location.of(scratch.newFile()));
            input = disk.open(output.location());
        }
        long start = output.position();
        output.write(records.buffer(), 0, records.size());
        return (from, to) -> {
            byte[] bytes = new byte[to - from];
            requireNonNull(input).read(start + from, bytes, 0, bytes.length);
            return new AvroDecoder(bytes);
        };
    }

    @Override
    public void close() {
        holders.forEach(Runnable::run);
        holders.clear();
        heapBytes = 0;
        try (ScratchDirectory directory = scratch;
                OutputFile written = output;
                InputFile read = input) {
            scratch = null;
            output = null;
            input = null;
        }
    }
}
