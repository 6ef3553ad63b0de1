package io.tarn.internal.lookup;

import io.tarn.data.Batch;
import io.tarn.internal.binaryrow.BinaryRowEncoder;
import io.tarn.internal.merge.KeyOrder;
import org.jspecify.annotations.Nullable;

/** The cached rows of a stretch of a file, with a hash table of their keys. */
final class Block {
    /** As many as a page holds, so that loading a block decodes no page in vain. */
    static final int ROWS = 8192;

    private static final int SLOTS = 2 * ROWS;

    private final long number;
    private final Batch keys;
    private final KeyOrder keyOrder;
    private final int[] rowEnds;
    private final BlockCache.Stored records;
    /** Open addressing. A slot holds a row plus one, below the bits of its hash that did not choose the slot. */
    private final int[] slots;

    /** Row {@code r} ends at {@code rowEnds[r]} of the records. */
    Block(long number, Batch keys, KeyOrder keyOrder, int[] rowEnds, BlockCache.Stored records) {
        this.number = number;
        this.keys = keys;
        this.keyOrder = keyOrder;
        this.rowEnds = rowEnds;
        this.records = records;
        slots = new int[slotCount(keys.rowCount())];
        int[] hashes = new int[keys.rowCount()];
        new BinaryRowEncoder(keys.type()).hashAll(keys.columns(), hashes.length, hashes);
        for (int row = 0; row < hashes.length; row++) {
            int slot = firstSlot(hashes[row]);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = (hashes[row] & -SLOTS) | (row + 1);
        }
    }

    /** The heap for a block besides its keys and records. */
    static long overheadBytes(int rowCount) {
        return (long) Integer.BYTES * (rowCount + slotCount(rowCount));
    }

    private static int slotCount(int rowCount) {
        return Math.min(SLOTS, 4 * Integer.highestOneBit(rowCount));
    }

    /** The keys of a bucket share the low bits of their hashes, so those are mixed again. */
    private int firstSlot(int hash) {
        return (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
    }

    long number() {
        return number;
    }

    boolean startsAtOrBefore(Key key) {
        return keyOrder.compare(keys.columns(), 0, key.columns(), key.row()) <= 0;
    }

    boolean endsAtOrAfter(Key key) {
        return keyOrder.compare(keys.columns(), keys.rowCount() - 1, key.columns(), key.row()) >= 0;
    }

    @Nullable
    Version find(Key key) {
        for (int slot = firstSlot(key.hash()); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int row = (slots[slot] & (SLOTS - 1)) - 1;
            if (((slots[slot] ^ key.hash()) & -SLOTS) == 0
                    && keyOrder.compare(keys.columns(), row, key.columns(), key.row()) == 0) {
                return new Version(
                        number * ROWS + row,
                        keys.kind(row).code(),
                        records.read(row == 0 ? 0 : rowEnds[row - 1], rowEnds[row]));
            }
        }
        return null;
    }
}
