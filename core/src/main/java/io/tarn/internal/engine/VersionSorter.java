package io.tarn.internal.engine;

import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowKind;
import io.tarn.internal.sort.KeySorter;
import io.tarn.internal.sort.SortedRows;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import org.jspecify.annotations.Nullable;

/** Groups rows by key and puts each key's versions in merge order. Not thread-safe; reuses its memory. */
public final class VersionSorter {
    private final int[] keyColumns;
    private final int sequenceColumn;
    private final KeySorter sorter;
    private int[] starts = {};

    /**
     * A sorter for batches that hold the key and the engine's {@link MergeEngine#columnsNeededFor needed columns}.
     *
     * @param sequenceColumn the column of sequence numbers; -1 if, of equal keys, a later row always has the higher one
     */
    public VersionSorter(TableSchema schema, RowType input, int sequenceColumn) {
        this.keyColumns = input.indexesOf(schema.trimmedKey());
        this.sequenceColumn = sequenceColumn;
        this.sorter = new KeySorter(schema.keyType());
    }

    /** The result is valid until the next call. */
    public Versions sort(Batch rows) {
        int rowCount = rows.rowCount();
        SortedRows sorted = sorter.sort(rows.select(keyColumns).columns(), rowCount);
        if (starts.length <= rowCount) {
            starts = new int[Math.max(rowCount + 1, 2 * starts.length)];
        }
        boolean[] sameAsNext = sorted.sameAsNext();
        int keyCount = 0;
        for (int i = 0; i < rowCount; i++) {
            starts[keyCount + 1] = i + 1;
            keyCount += sameAsNext[i] ? 0 : 1;
        }
        Versions versions = new Versions(keyCount, starts, sorted.order());
        if (sequenceColumn >= 0) {
            orderBySequence(versions, ((LongVector) rows.column(sequenceColumn)).values(), rows.kinds());
        }
        return versions;
    }

    /** On equal numbers a retraction comes first, and then the earlier row. A key has a version for each run at most. */
    private static void orderBySequence(Versions versions, long[] sequences, @Nullable IntVector kinds) {
        int[] order = versions.order();
        for (int key = 0; key < versions.keyCount(); key++) {
            int first = versions.starts()[key];
            for (int i = first + 1; i < versions.starts()[key + 1]; i++) {
                int row = order[i];
                int at = i;
                for (; at > first && comesBefore(row, order[at - 1], sequences, kinds); at--) {
                    order[at] = order[at - 1];
                }
                order[at] = row;
            }
        }
    }

    private static boolean comesBefore(int a, int b, long[] sequences, @Nullable IntVector kinds) {
        return sequences[a] != sequences[b]
                ? sequences[a] < sequences[b]
                : kinds != null && RowKind.retracts(kinds.get(a)) && !RowKind.retracts(kinds.get(b));
    }
}
