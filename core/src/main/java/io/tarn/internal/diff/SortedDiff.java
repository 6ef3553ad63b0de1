package io.tarn.internal.diff;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.ValueEquality;
import io.tarn.internal.merge.RowChanges;
import io.tarn.internal.merge.Windows;
import io.tarn.internal.sort.KeySorter;
import io.tarn.internal.sort.SortedRows;
import io.tarn.types.RowType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares two sides that each come in key order and hold a key once. */
final class SortedDiff implements BatchReader {
    private final Windows windows;
    private final KeySorter sorter;
    private final int[] keyColumns;
    private final RowChanges changes;

    SortedDiff(BatchReader before, BatchReader after, RowType type, RowType keyType) {
        windows = new Windows(List.of(before, after), type, keyType);
        sorter = new KeySorter(keyType);
        keyColumns = type.indexesOf(keyType.names());
        changes = new RowChanges(type);
    }

    @Override
    public @Nullable Batch next() {
        for (Batch rows = windows.next(); rows != null; rows = windows.next()) {
            Batch changed = compare(rows);
            if (changed.rowCount() > 0) {
                return changed;
            }
        }
        return null;
    }

    private Batch compare(Batch rows) {
        SortedRows sorted = sorter.sort(rows.select(keyColumns).columns(), rows.rowCount());
        int place = 0;
        while (place < sorted.count()) {
            boolean isOnBothSides = sorted.sameAsNext()[place];
            int row = sorted.order()[place++];
            if (isOnBothSides) {
                int newRow = sorted.order()[place++];
                if (!ValueEquality.equalRows(rows.type(), rows.columns(), row, rows.columns(), newRow)) {
                    changes.add(row, newRow);
                }
            } else if (windows.runOfRow()[row] == 0) {
                changes.add(row, RowChanges.ABSENT);
            } else {
                changes.add(RowChanges.ABSENT, row);
            }
        }
        return changes.take(rows, rows);
    }

    @Override
    public void close() {
        windows.close();
    }
}
