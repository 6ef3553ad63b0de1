package io.tarn.internal.write;

import io.tarn.internal.binaryrow.BinaryRowEncoder;
import java.util.Arrays;

/**
 * A number for each of a set of exact keys, in memory that may be mapped. Keys lie one after another in chunks, each
 * after a word with its length and number; a hash table, sized once, points to them.
 *
 * <p>While no key is being added, any threads may look keys up.
 */
final class KeyIndex implements AutoCloseable {
    /** In place of an entry. */
    static final long ABSENT = -1;

    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final int MIN_CHUNK_BITS = 14;

    /** A slot holds part of the hash above this many bits, so that few keys are compared in vain. */
    private static final int ENTRY_BITS = 44;

    private static final long ENTRY_MASK = (1L << ENTRY_BITS) - 1;

    private final SlotMemory memory;
    private final SlotMemory.Slots slots;
    private final int chunkBits;
    private SlotMemory.Slots[] chunks = {};

    /** No entry is at 0, which marks an empty slot. */
    private long end = 1;

    KeyIndex(long maxKeys, long heapBytes) {
        memory = new SlotMemory(heapBytes);
        long capacity = 2 * Long.highestOneBit(maxKeys + maxKeys / 3 + 1);
        slots = memory.allocate(capacity);
        chunkBits = Math.max(MIN_CHUNK_BITS, Long.numberOfTrailingZeros(capacity) - 3);
    }

    /** The entry of the encoder's current row, or {@link #ABSENT}. */
    long find(BinaryRowEncoder key) {
        long slot = slots.get(slotOf(key, key.hash()));
        return slot == 0 ? ABSENT : slot & ENTRY_MASK;
    }

    /** The entry of the encoder's current row. A new one has the number 0. */
    long findOrAdd(BinaryRowEncoder key) {
        int hash = key.hash();
        long at = slotOf(key, hash);
        if (slots.get(at) != 0) {
            return slots.get(at) & ENTRY_MASK;
        }
        long entry = end;
        end += 1 + key.wordCount();
        while (end > (long) chunks.length << chunkBits) {
            chunks = Arrays.copyOf(chunks, chunks.length + 1);
            chunks[chunks.length - 1] = memory.allocate(1L << chunkBits);
        }
        setWord(entry, (long) key.wordCount() << Integer.SIZE);
        for (int i = 0; i < key.wordCount(); i++) {
            setWord(entry + 1 + i, key.word(i));
        }
        slots.set(at, ((long) hash << ENTRY_BITS) | entry);
        return entry;
    }

    int numberOf(long entry) {
        return (int) word(entry);
    }

    void setNumber(long entry, int number) {
        setWord(entry, (word(entry) & (-1L << Integer.SIZE)) | Integer.toUnsignedLong(number));
    }

    private long slotOf(BinaryRowEncoder key, int hash) {
        long mask = slots.capacity() - 1;
        long at = (hash * MIX) >>> Long.numberOfLeadingZeros(mask);
        for (long slot = slots.get(at); slot != 0; slot = slots.get(at)) {
            if ((slot & ~ENTRY_MASK) == (long) hash << ENTRY_BITS && holds(slot & ENTRY_MASK, key)) {
                break;
            }
            at = (at + 1) & mask;
        }
        return at;
    }

    private boolean holds(long entry, BinaryRowEncoder key) {
        boolean equal = word(entry) >>> Integer.SIZE == key.wordCount();
        for (int i = 0; equal && i < key.wordCount(); i++) {
            equal = word(entry + 1 + i) == key.word(i);
        }
        return equal;
    }

    private long word(long at) {
        return chunks[(int) (at >>> chunkBits)].get(at & ((1L << chunkBits) - 1));
    }

    private void setWord(long at, long value) {
        chunks[(int) (at >>> chunkBits)].set(at & ((1L << chunkBits) - 1), value);
    }

    @Override
    public void close() {
        try (memory) {
            slots.release();
            Arrays.stream(chunks).forEach(SlotMemory.Slots::release);
        }
    }
}
