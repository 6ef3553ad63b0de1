package io.tarn.internal.lookup;

import static java.util.Objects.requireNonNull;

import io.tarn.internal.avro.AvroEncoder;
import io.tarn.internal.options.Option;
import io.tarn.internal.store.TableStore;
import io.tarn.storage.InputFile;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.ScratchDirectory;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The room for cached blocks. When the heap or the disk share is used up, every block is dropped and it starts anew. */
public final class BlockCache implements AutoCloseable {
    private static final Option<Long> MAX_MEMORY = Option.size(
            "lookup.cache-max-memory-size",
            "256 mb",
            "The heap for the keys that lookups cache; at most an eighth of it is used.");
    private static final Option<Long> MAX_DISK = Option.size(
            "lookup.cache-max-disk-size", "16 gb", "The temporary file space for the rows that lookups cache.");

    public static final List<Option<?>> OPTIONS = List.of(MAX_MEMORY, MAX_DISK);

    private final long maxHeapBytes;
    private final long maxDiskBytes;
    private final List<Runnable> holders = new ArrayList<>();
    private @Nullable ScratchDirectory scratch;
    private @Nullable OutputFile output;
    private @Nullable InputFile input;
    private long heapBytes;

    BlockCache(TableStore store) {
        maxHeapBytes = Math.min(MAX_MEMORY.get(store.options()), store.memory().hashIndexBytes());
        maxDiskBytes = MAX_DISK.get(store.options());
    }

    /** Call between lookups, since it may drop every block. */
    void trim() {
        if (heapBytes > maxHeapBytes || (output != null && output.position() > maxDiskBytes)) {
            close();
        }
    }

    /** Stores a block's rows and returns where. {@code drop} is run when they go. */
    long add(AvroEncoder rows, long keyBytes, Runnable drop) {
        if (output == null) {
            Storage disk = new LocalStorage();
            scratch = new ScratchDirectory();
            output = disk.create(Location.of(scratch.newFile()));
            input = disk.open(output.location());
        }
        long start = output.position();
        output.write(rows.buffer(), 0, rows.size());
        heapBytes += keyBytes;
        holders.add(drop);
        return start;
    }

    byte[] read(long position, int length) {
        byte[] bytes = new byte[length];
        requireNonNull(input).read(position, bytes, 0, length);
        return bytes;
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
