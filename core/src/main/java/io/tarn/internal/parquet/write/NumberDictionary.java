package io.tarn.internal.parquet.write;

/** Gives equal numbers equal ids. */
final class NumberDictionary {
    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final int SLOTS_PER_ENTRY = 4;
    /** Small tables are kept sparser still, because each collision is a mispredicted branch. */
    private static final int SPARSE_SLOTS = 4096;

    private long[] entries = new long[16];
    /** Open addressing; a slot holds an id plus one. */
    private int[] slots;

    private int size;

    NumberDictionary(int expectedValues) {
        this.slots = new int[Math.min(SPARSE_SLOTS, Integer.highestOneBit(expectedValues | 16) * 2)];
    }

    int size() {
        return size;
    }

    long[] entries() {
        return entries;
    }

    long retainedBytes() {
        return 8L * entries.length + 4L * slots.length;
    }

    /** Returns false if that would take more than {@code maxEntries}. */
    boolean encode(long[] values, int count, int[] ids, int maxEntries) {
        for (int i = encodeKnown(values, 0, count, ids); i < count; i = encodeKnown(values, i + 1, count, ids)) {
            if (size == maxEntries) {
                return false;
            }
            ids[i] = insert(values[i]);
        }
        return true;
    }

    /** Stops at the first new value. */
    private int encodeKnown(long[] values, int from, int count, int[] ids) {
        int[] table = slots;
        long[] known = entries;
        int mask = table.length - 1;
        int shift = Long.numberOfLeadingZeros(mask);
        for (int i = from; i < count; i++) {
            long value = values[i];
            int slot = (int) ((value * MIX) >>> shift);
            int id = table[slot & mask] - 1;
            while (id >= 0 && known[id] != value) {
                id = table[++slot & mask] - 1;
            }
            if (id < 0) {
                return i;
            }
            ids[i] = id;
        }
        return count;
    }

    private int insert(long value) {
        entries = Scratch.grown(entries, size + 1);
        entries[size] = value;
        if (size * SLOTS_PER_ENTRY >= slots.length) {
            slots = new int[slots.length * 2];
            for (int id = 0; id < size; id++) {
                place(id);
            }
        }
        place(size);
        return size++;
    }

    private void place(int id) {
        int mask = slots.length - 1;
        int slot = (int) ((entries[id] * MIX) >>> Long.numberOfLeadingZeros(mask));
        while (slots[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        slots[slot] = id + 1;
    }
}
