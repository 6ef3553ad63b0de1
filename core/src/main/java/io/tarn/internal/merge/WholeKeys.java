package io.tarn.internal.merge;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.types.RowType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts sorted rows, in which a key may repeat, into batches that never part a key's versions. */
final class WholeKeys implements BatchReader {
    private final BatchReader source;
    private final int[] keyColumns;
    private final KeyOrder keyOrder;
    private final BatchBuilder rows;
    private @Nullable Batch unfinished;
    private int position;

    WholeKeys(BatchReader source, RowType type, RowType keyType) {
        this.source = source;
        keyColumns = type.indexesOf(keyType.names());
        keyOrder = new KeyOrder(keyType);
        rows = new BatchBuilder(type);
    }

    @Override
    public @Nullable Batch next() {
        Batch first = unfinished == null ? source.next() : unfinished;
        if (first == null) {
            return null;
        }
        rows.clear();
        rows.append(first, position, first.rowCount() - position);
        for (unfinished = source.next(); unfinished != null; unfinished = source.next()) {
            position = versionsOfLastKey(unfinished);
            rows.append(unfinished, 0, position);
            if (position < unfinished.rowCount()) {
                break;
            }
        }
        return rows.build();
    }

    private int versionsOfLastKey(Batch following) {
        List<Vector> taken = rows.build().columns(keyColumns);
        List<Vector> keys = following.columns(keyColumns);
        return KeyOrder.firstWhere(
                following.rowCount(), row -> keyOrder.compare(keys, row, taken, rows.rowCount() - 1) > 0);
    }

    @Override
    public void close() {
        source.close();
    }
}
