package io.tarn.internal.write;

import io.tarn.storage.ScratchDirectory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Arrays of longs: on the heap within a budget, and beyond it in temporary files that the system pages in and out. */
public final class SlotMemory implements AutoCloseable {
    private static final int CHUNK_BITS = 24;
    private static final int CHUNK_SLOTS = 1 << CHUNK_BITS;
    /** A process may have only some tens of thousands of mappings. */
    private static final long MIN_MAPPED_BYTES = 64 * 1024;

    private long heapBytesLeft;
    private @Nullable ScratchDirectory scratch;

    public SlotMemory(long heapBytes) {
        this.heapBytesLeft = heapBytes;
    }

    /** Zeroed slots, of a count that is a power of two. */
    public Slots allocate(long capacity) {
        long bytes = capacity * Long.BYTES;
        LongBuffer[] chunks = new LongBuffer[(int) Math.max(1, capacity >> CHUNK_BITS)];
        int chunkSlots = (int) Math.min(capacity, CHUNK_SLOTS);
        if (bytes <= Math.max(heapBytesLeft, MIN_MAPPED_BYTES)) {
            heapBytesLeft -= bytes;
            Arrays.setAll(chunks, i -> LongBuffer.allocate(chunkSlots));
            return new Slots(chunks, capacity, null);
        }
        if (scratch == null) {
            scratch = new ScratchDirectory();
        }
        Path file = scratch.newFile();
        try {
            map(file, chunks, (long) chunkSlots * Long.BYTES);
        } catch (IOException e) {
            throw ScratchDirectory.failure(e);
        }
        return new Slots(chunks, capacity, file);
    }

    private static void map(Path file, LongBuffer[] chunks, long chunkBytes) throws IOException {
        try (FileChannel channel = FileChannel.open(
                file, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            // Writing the zeros claims the disk space now: a full disk is an error here, and a crash in a mapping.
            ByteBuffer zeros = ByteBuffer.allocate((int) MIN_MAPPED_BYTES);
            for (long left = chunkBytes * chunks.length; left > 0; ) {
                left -= channel.write(zeros.clear());
            }
            for (int i = 0; i < chunks.length; i++) {
                chunks[i] = channel.map(FileChannel.MapMode.READ_WRITE, i * chunkBytes, chunkBytes)
                        .order(ByteOrder.nativeOrder())
                        .asLongBuffer();
            }
        }
    }

    @Override
    public void close() {
        if (scratch != null) {
            scratch.close();
        }
    }

    public final class Slots {
        private final LongBuffer[] chunks;
        private final long capacity;
        private final @Nullable Path file;

        private Slots(LongBuffer[] chunks, long capacity, @Nullable Path file) {
            this.chunks = chunks;
            this.capacity = capacity;
            this.file = file;
        }

        public long capacity() {
            return capacity;
        }

        public long get(long at) {
            return chunks[(int) (at >>> CHUNK_BITS)].get((int) at & (CHUNK_SLOTS - 1));
        }

        public void set(long at, long value) {
            chunks[(int) (at >>> CHUNK_BITS)].put((int) at & (CHUNK_SLOTS - 1), value);
        }

        /** A mapping lasts until it is collected, so its file is emptied to free the disk at once. */
        public void release() {
            Arrays.fill(chunks, LongBuffer.allocate(0));
            if (file == null) {
                heapBytesLeft += capacity * Long.BYTES;
                return;
            }
            try {
                Files.write(file, new byte[0]);
            } catch (IOException e) {
                throw ScratchDirectory.failure(e);
            }
        }
    }
}
