package io.tarn.internal.write;

import java.util.concurrent.ThreadLocalRandom;

/** A map from key hashes to buckets, with one long for each slot. */
final class HashTable implements AutoCloseable {
    static final int ABSENT = -1;

    private static final long MIX = 0x9E3779B97F4A7C15L;
    /** Tables up to this size are at most half full. At three quarters, a new key probes three times as many slots. */
    private static final long MAX_SPARSE_SLOTS = 1 << 22;

    private final SlotMemory memory;
    /**
     * Files list hashes in slot order. Were that order the same in every table, loading a file would pile its hashes
     * into one end of a table that is still small.
     */
    private final int salt = ThreadLocalRandom.current().nextInt();

    private SlotMemory.Slots slots;
    private long size;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the loads.
    private long prefetched;

    interface Visitor {
        void visit(int hash, int bucket);
    }

    HashTable(SlotMemory memory) {
        this.memory = memory;
        this.slots = memory.allocate(16);
    }

    void reserve(long entries) {
        long capacity = slots.capacity();
        while (entries > (capacity <= MAX_SPARSE_SLOTS ? capacity / 2 : capacity / 4 * 3)) {
            capacity *= 2;
        }
        if (capacity > slots.capacity()) {
            SlotMemory.Slots old = slots;
            slots = memory.allocate(capacity);
            for (long at = 0; at < old.capacity(); at++) {
                long entry = old.get(at);
                if (entry != 0) {
                    slots.set(find((int) (entry >>> 32)), entry);
                }
            }
            old.release();
        }
    }

    /** The hash's bucket, or {@link #ABSENT}. */
    int get(int hash) {
        return (int) slots.get(find(hash)) - 1;
    }

    /** The bucket that the hash had, or else {@link #ABSENT} after giving it this one. */
    int putIfAbsent(int hash, int bucket) {
        long at = find(hash);
        long entry = slots.get(at);
        if (entry != 0) {
            return (int) entry - 1;
        }
        slots.set(at, ((long) hash << 32) | (bucket + 1));
        reserve(++size);
        return ABSENT;
    }

    /** Brings the slots of some hashes into the cache. Here the misses overlap, which between insertions they do not. */
    void prefetch(int[] hashes, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += slots.get(home(hashes[i]));
        }
        prefetched = sum;
    }

    /** Slots follow the top bits, so growing the table walks both the old and the new one in order. */
    private long home(int hash) {
        return ((hash ^ salt) * MIX) >>> Long.numberOfLeadingZeros(slots.capacity() - 1);
    }

    private long find(int hash) {
        long mask = slots.capacity() - 1;
        long at = home(hash);
        for (long entry = slots.get(at); entry != 0 && (int) (entry >>> 32) != hash; entry = slots.get(at)) {
            at = (at + 1) & mask;
        }
        return at;
    }

    void forEach(Visitor visitor) {
        for (long at = 0; at < slots.capacity(); at++) {
            long entry = slots.get(at);
            if (entry != 0) {
                visitor.visit((int) (entry >>> 32), (int) entry - 1);
            }
        }
    }

    @Override
    public void close() {
        slots.release();
    }
}
