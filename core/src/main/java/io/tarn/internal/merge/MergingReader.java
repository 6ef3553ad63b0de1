package io.tarn.internal.merge;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs, a window of keys at a time.
 *
 * <p>A run holds a key once. So every version of the keys up to the least of the current batches' last keys is in
 * those batches, and can be merged without looking further.
 */
final class MergingReader implements BatchReader {
    private final List<Cursor> cursors = new ArrayList<>();
    private final int[] keyColumns;
    private final int[] outputColumns;
    private final int sequenceColumn;
    private final int kindColumn;
    private final Retractions retractions;
    private final KeyOrder keyOrder;
    private final Deduplicator deduplicator;
    private final BatchBuilder window;
    private @Nullable Batch reuse;

    /** Takes ownership of the runs, which come oldest first and give batches of {@code spec.inputType()}. */
    MergingReader(List<BatchReader> runs, MergeSpec spec) {
        RowType input = spec.inputType();
        runs.forEach(run -> cursors.add(new Cursor(run)));
        keyColumns = input.indexesOf(spec.keyType().names());
        outputColumns = IntStream.range(0, spec.outputType().size()).toArray();
        sequenceColumn = spec.comparesSequences() ? input.indexOf(SystemColumns.SEQUENCE.name()) : -1;
        kindColumn = spec.mayHoldRetractions() ? input.indexOf(SystemColumns.KIND.name()) : -1;
        retractions = spec.retractions();
        keyOrder = new KeyOrder(spec.keyType());
        deduplicator = new Deduplicator(spec.keyType());
        window = new BatchBuilder(input);
    }

    @Override
    public @Nullable Batch next() {
        while (fillWindow()) {
            Batch rows = window.build();
            int count = deduplicator.pick(
                    rows.select(keyColumns).columns(),
                    sequenceColumn < 0 ? null : (LongVector) rows.column(sequenceColumn),
                    kindColumn < 0 ? null : (IntVector) rows.column(kindColumn),
                    retractions);
            if (count > 0) {
                reuse = rows.select(outputColumns).take(deduplicator.winners(), 0, count, reuse);
                return reuse;
            }
        }
        return null;
    }

    private boolean fillWindow() {
        window.clear();
        // Runs of like density end their batches at nearly the same key, which would leave windows of a few rows.
        while (window.rowCount() < Batch.DEFAULT_ROWS / 8) {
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
        return window.rowCount() > 0;
    }

    @Override
    public void close() {
        cursors.forEach(cursor -> cursor.run.close());
        cursors.clear();
    }

    private final class Cursor {
        private final BatchReader run;
        private @Nullable Batch batch;
        private List<Vector> keys = List.of();
        private int position;
        private int end;

        Cursor(BatchReader run) {
            this.run = run;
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
            keys = batch.select(keyColumns).columns();
            position = 0;
            end = batch.rowCount();
            return true;
        }

        /** Moves the rows with keys up to and including the given one into the window. */
        void copyThrough(List<Vector> limit, int limitRow) {
            int low = position;
            int high = end;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (keyOrder.compare(keys, middle, limit, limitRow) <= 0) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            if (low > position) {
                window.append(requireNonNull(batch), position, low - position);
                position = low;
            }
        }
    }
}
