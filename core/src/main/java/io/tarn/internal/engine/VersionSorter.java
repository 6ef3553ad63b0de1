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
    private static final int MAX_INSERTION_SORT = 12;

    private final int[] keyColumns;
    private final int sequenceColumn;
    private final SequenceOrder sequenceFields;
    private final KeySorter sorter;
    private int[] starts = {};
    private int[] spare = {};
    private long @Nullable [] sequences;
    private @Nullable IntVector kinds;

    /**
     * A sorter for batches that hold the key and the engine's {@link MergeEngine#columnsNeededFor needed columns}.
     *
     * @param sequenceColumn the column of sequence numbers; -1 if, of equal keys, a later row always has the higher one
     */
    public VersionSorter(TableSchema schema, RowType input, int sequenceColumn) {
        this.keyColumns = input.indexesOf(schema.trimmedKey());
        this.sequenceColumn = sequenceColumn;
        this.sequenceFields = new SequenceOrder(
                input, EngineOptions.sequenceFields(schema), EngineOptions.SEQUENCE_ORDER.get(schema.options()));
        this.sorter = new KeySorter(schema.keyType());
    }

    /** The result is valid until the next call. */
    public Versions sort(Batch rows) {
        int rowCount = rows.rowCount();
        SortedRows sorted = sorter.sort(rows.columns(keyColumns), rowCount);
        if (starts.length <= rowCount) {
            starts = new int[Math.max(rowCount + 1, 2 * starts.length)];
        }
        boolean[] sameAsNext = sorted.sameAsNext();
        int keyCount = 0;
        for (int i = 0; i < rowCount; i++) {
            starts[keyCount + 1] = i + 1;
            keyCount += sameAsNext[i] ? 0 : 1;
        }
        if (sequenceColumn >= 0 || sequenceFields.hasColumns()) {
            sequenceFields.use(rows);
            sequences = sequenceColumn < 0 ? null : ((LongVector) rows.column(sequenceColumn)).values();
            kinds = rows.kinds();
            for (int key = 0; key < keyCount; key++) {
                if (starts[key + 1] - starts[key] > 1) {
                    sortVersions(sorted.order(), starts[key], starts[key + 1]);
                }
            }
        }
        return new Versions(keyCount, starts, sorted.order());
    }

    /** A stable merge sort, since in a flush one key may have most of the rows. */
    private void sortVersions(int[] order, int from, int to) {
        if (to - from <= MAX_INSERTION_SORT) {
            for (int i = from + 1; i < to; i++) {
                int row = order[i];
                int at = i;
                for (; at > from && comesBefore(row, order[at - 1]); at--) {
                    order[at] = order[at - 1];
                }
                order[at] = row;
            }
            return;
        }
        int middle = (from + to) >>> 1;
        sortVersions(order, from, middle);
        sortVersions(order, middle, to);
        if (comesBefore(order[middle], order[middle - 1])) {
            mergeHalves(order, from, middle, to);
        }
    }

    private void mergeHalves(int[] order, int from, int middle, int to) {
        int leftCount = middle - from;
        if (spare.length < leftCount) {
            spare = new int[leftCount];
        }
        System.arraycopy(order, from, spare, 0, leftCount);
        int left = 0;
        int right = middle;
        for (int at = from; left < leftCount; at++) {
            order[at] = right < to && comesBefore(order[right], spare[left]) ? order[right++] : spare[left++];
        }
    }

    /** By the sequence fields, then the sequence number; on equal numbers a retraction comes first. */
    private boolean comesBefore(int a, int b) {
        int byFields = sequenceFields.compare(a, b);
        if (byFields != 0 || sequences == null) {
            return byFields < 0;
        }
        return sequences[a] != sequences[b]
                ? sequences[a] < sequences[b]
                : kinds != null && RowKind.retracts(kinds.get(a)) && !RowKind.retracts(kinds.get(b));
    }
}
