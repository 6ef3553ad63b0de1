package io.tarn.internal.diff;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.ValueEquality;
import io.tarn.data.Vector;
import io.tarn.internal.merge.RowChanges;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The old side of a comparison, in a hash table. Rows with equal keys are held once and counted. */
final class OldRows {
    private static final int EMPTY = -1;

    private final HashedDiff.Spec spec;
    private final BatchBuilder rows;
    private final RowChanges changes;
    private int size;
    private int[] slots = {};
    private int[] hashes = {};
    private long[] counts = {};

    OldRows(HashedDiff.Spec spec) {
        this.spec = spec;
        rows = new BatchBuilder(spec.type());
        changes = new RowChanges(spec.type());
        reserve(1);
    }

    int size() {
        return size;
    }

    long retainedBytes() {
        return rows.retainedBytes() + (long) Integer.BYTES * (slots.length + hashes.length + 2L * counts.length);
    }

    void add(Batch batch) {
        reserve(size + batch.rowCount());
        Batch held = spec.keysOf(rows.build());
        Batch keys = spec.keysOf(batch);
        int[] added = new int[batch.rowCount()];
        for (int row = 0; row < batch.rowCount(); row++) {
            int hash = spec.hash(keys, row);
            int slot = find(hash, keys, row, held, added);
            if (slots[slot] == EMPTY) {
                added[size - held.rowCount()] = row;
                hashes[size] = hash;
                slots[slot] = size++;
            }
            counts[slots[slot]]++;
        }
        int count = size - held.rowCount();
        rows.append(count == batch.rowCount() ? batch : batch.take(added, 0, count, null), 0, count);
    }

    /** Strikes out the old row of each new one, and returns those that are added or changed. */
    Batch match(Batch batch) {
        Batch old = rows.build();
        Batch held = spec.keysOf(old);
        Batch keys = spec.keysOf(batch);
        boolean hasValues = keys.type().size() < spec.type().size();
        int[] noneAdded = {};
        for (int row = 0; row < batch.rowCount(); row++) {
            int entry = slots[find(spec.hash(keys, row), keys, row, held, noneAdded)];
            if (entry == EMPTY || counts[entry] == 0) {
                changes.add(RowChanges.ABSENT, row);
                continue;
            }
            counts[entry]--;
            if (hasValues && !ValueEquality.equalRows(spec.type(), old.columns(), entry, batch.columns(), row)) {
                changes.add(entry, row);
            }
        }
        return changes.take(old, batch);
    }

    /** The rows that were not struck out, as deletions. */
    BatchReader unmatched() {
        Batch old = rows.build();
        return new BatchReader() {
            private int entry;

            @Override
            public @Nullable Batch next() {
                int count = 0;
                while (entry < size && count < Batch.DEFAULT_ROWS) {
                    if (counts[entry] == 0) {
                        entry++;
                    } else {
                        counts[entry]--;
                        changes.add(entry, RowChanges.ABSENT);
                        count++;
                    }
                }
                return count == 0 ? null : changes.take(old, old);
            }

            @Override
            public void close() {}
        };
    }

    /** The slot of a key, or the empty one for it. Entries beyond those held are the {@code added} rows of the keys. */
    private int find(int hash, Batch keys, int row, Batch held, int[] added) {
        int slot = hash & (slots.length - 1);
        for (; slots[slot] != EMPTY; slot = (slot + 1) & (slots.length - 1)) {
            int entry = slots[slot];
            if (hashes[entry] == hash) {
                boolean isHeld = entry < held.rowCount();
                List<Vector> other = (isHeld ? held : keys).columns();
                int otherRow = isHeld ? entry : added[entry - held.rowCount()];
                if (ValueEquality.equalRows(keys.type(), keys.columns(), row, other, otherRow)) {
                    break;
                }
            }
        }
        return slot;
    }

    private void reserve(int entries) {
        if (entries <= hashes.length) {
            return;
        }
        int capacity = 2 * Integer.highestOneBit(entries);
        hashes = Arrays.copyOf(hashes, capacity);
        counts = Arrays.copyOf(counts, capacity);
        slots = new int[2 * capacity];
        Arrays.fill(slots, EMPTY);
        for (int entry = 0; entry < size; entry++) {
            int slot = hashes[entry] & (slots.length - 1);
            while (slots[slot] != EMPTY) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = entry;
        }
    }
}
