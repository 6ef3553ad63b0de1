package io.tarn.storage;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a remote file that one request fetches. It is a link in a chain that is read from start to end: the
 * use of a block frees those before it and sends for the next. All blocks of the process share an eighth of the heap.
 */
final class Block {
    private static final int BLOCKS_AHEAD = 2;
    private static final AtomicLong FREE_BYTES =
            new AtomicLong(Runtime.getRuntime().maxMemory() / 8);
    private static final Executor FETCHERS = Executors.newFixedThreadPool(16, task -> {
        Thread thread = new Thread(task, "tarn-read-ahead");
        thread.setDaemon(true);
        return thread;
    });

    private final RangeSource source;
    private final ByteRange range;
    private final List<Block> chain;
    private final int index;
    private final AtomicLong reservedBytes = new AtomicLong();
    private volatile byte @Nullable [] bytes;
    private final AtomicLong usedBytes = new AtomicLong();
    private volatile boolean released;

    Block(RangeSource source, ByteRange range, List<Block> chain, int index) {
        this.source = source;
        this.range = range;
        this.chain = chain;
        this.index = index;
    }

    static long freeBytes() {
        return FREE_BYTES.get();
    }

    /** Copies what this block has from a position on. Returns how much: nothing if it ends before, or has no memory. */
    int copy(long position, byte[] buffer, int offset, int wanted) {
        if (position >= range.end()) {
            return 0;
        }
        int count = (int) Math.min(wanted, range.end() - position);
        advance(count);
        byte[] content = load();
        if (content == null) {
            return 0;
        }
        System.arraycopy(content, (int) (position - range.position()), buffer, offset, count);
        return count;
    }

    private void advance(int count) {
        // The block just before stays, since a reader steps back from a header to the page that it is in the middle of.
        for (int i = index - 2; i >= 0 && !chain.get(i).released; i--) {
            chain.get(i).release();
        }
        // A reader that takes little of a block is looking for a few rows, and may never want the next.
        long before = usedBytes.getAndAdd(count);
        if (before <= range.length() / 4 && before + count > range.length() / 4) {
            chain.stream().skip(index + 1L).limit(BLOCKS_AHEAD).forEach(Block::fetchAhead);
        }
    }

    void fetchAhead() {
        FETCHERS.execute(() -> {
            try {
                load();
            } catch (RuntimeException e) {
                // If the block is needed after all, its reader fetches it again and hears of the failure.
            }
        });
    }

    /** A reader that gets here before the background thread does the work itself. */
    private synchronized byte @Nullable [] load() {
        byte[] content = bytes;
        if (content == null && !released && reserve()) {
            try {
                content = new byte[(int) range.length()];
                source.fetch(range.position(), content, 0, content.length);
                bytes = content;
            } finally {
                if (released || bytes == null) {
                    unreserve();
                }
            }
        }
        return content;
    }

    private boolean reserve() {
        long needed = range.length();
        if (FREE_BYTES.getAndUpdate(free -> free >= needed ? free - needed : free) < needed) {
            return false;
        }
        reservedBytes.set(needed);
        return true;
    }

    /** Does not wait for a fetch that is under way. */
    void release() {
        released = true;
        unreserve();
    }

    private void unreserve() {
        bytes = null;
        FREE_BYTES.addAndGet(reservedBytes.getAndSet(0));
    }
}
