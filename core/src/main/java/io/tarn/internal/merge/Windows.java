package io.tarn.internal.merge;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks sorted runs side by side, a window of keys at a time.
 *
 * <p>A run holds a key in one batch only. So every version of the keys up to the least of the current batches' last
 * keys is in those batches, and a window can hold all versions of its keys without looking further.
 */
public final class Windows implements BatchReader {
    /** A window that holds this much is worth merging, however few its rows. */
    private static final long ENOUGH_BYTES = 4 << 20;

    private final List<Cursor> cursors = new ArrayList<>();
    private final int[] keyColumns;
    private final KeyOrder keyOrder;
    private final BatchBuilder window;
    private int[] runOfRow = {};

    /** Takes ownership of the runs, which give batches of {@code type} in the order of its key columns. */
    public Windows(List<BatchReader> runs, RowType type, RowType keyType) {
        runs.forEach(run -> cursors.add(new Cursor(run, cursors.size())));
        keyColumns = type.indexesOf(keyType.names());
        keyOrder = new KeyOrder(keyType);
        window = new BatchBuilder(type);
    }

    /** The next rows, or null at the end. A key's versions come in the order of their runs. */
    @Override
    public @Nullable Batch next() {
        window.clear();
        // Runs of like density end their batches at nearly the same key, which would leave windows of a few rows.
        while (isSmall()) {
            cursors.removeIf(cursor -> !cursor.hasRows());
            if (cursors.isEmpty()) {
                break;
            }
            Cursor limit = cursors.get(0);
            for (Cursor cursor : cursors) {
                limit = keyOrder.compare(cursor.keys, cursor.end - 1, limit.keys, limit.end - 1) < 0 ? cursor : limit;
            }
            for (Cursor cursor : cursors) {
                cursor.copyThrough(limit.keys, limit.end - 1);
            }
        }
        return window.rowCount() > 0 ? window.build() : null;
    }

    private boolean isSmall() {
        int rows = window.rowCount();
        return rows == 0 || (rows < Batch.DEFAULT_ROWS / 8 && window.retainedBytes() < ENOUGH_BYTES);
    }

    /** For each row of the current window, the index of its run. */
    public int[] runOfRow() {
        return runOfRow;
    }

    @Override
    public void close() {
        cursors.forEach(cursor -> cursor.run.close());
        cursors.clear();
    }

    private final class Cursor {
        private final BatchReader run;
        private final int index;
        private @Nullable Batch batch;
        private List<Vector> keys = List.of();
        private int position;
        private int end;

        Cursor(BatchReader run, int index) {
            this.run = run;
            this.index = index;
        }

        boolean hasRows() {
            if (position < end) {
                return true;
            }
            batch = run.next();
            if (batch == null) {
                run.close();
                return false;
            }
            keys = batch.columns(keyColumns);
            position = 0;
            end = batch.rowCount();
            return true;
        }

        /** Moves the rows with keys up to and including the given one into the window. */
        void copyThrough(List<Vector> limit, int limitRow) {
            int low = KeyOrder.firstWhere(end, row -> keyOrder.compare(keys, row, limit, limitRow) > 0);
            if (low > position) {
                int from = window.rowCount();
                window.append(requireNonNull(batch), position, low - position);
                if (runOfRow.length < window.rowCount()) {
                    runOfRow = Arrays.copyOf(runOfRow, 2 * window.rowCount());
                }
                Arrays.fill(runOfRow, from, window.rowCount(), index);
                position = low;
            }
        }
    }
}
