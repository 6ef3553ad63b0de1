package io.tarn.internal.engine;

import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.data.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * One row for each key: that of key {@code k} is row {@code positions[k]} of {@code rows}. An engine that picks a
 * stored row thus copies nothing. The caller may change the positions.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Merged(Batch rows, int[] positions, int count) {
    public boolean retracts(int key) {
        IntVector kinds = rows.kinds();
        return kinds != null && RowKind.retracts(kinds.get(positions[key]));
    }

    /** Leaves out the keys that end deleted, by changing the positions. */
    public Merged withoutRetractions() {
        if (rows.kinds() == null) {
            return this;
        }
        int kept = 0;
        for (int key = 0; key < count; key++) {
            int step = retracts(key) ? 0 : 1;
            positions[kept] = positions[key];
            kept += step;
        }
        return new Merged(new Batch(rows.type(), rows.rowCount(), rows.columns()), positions, kept);
    }

    public Batch gather(@Nullable Batch reuse) {
        return rows.take(positions, 0, count, reuse);
    }
}
