package io.tarn.operation;

import io.tarn.data.Batch;
import io.tarn.data.RowKind;
import io.tarn.internal.diff.SnapshotDiff;
import io.tarn.internal.scan.SnapshotScan;
import io.tarn.internal.scan.TimeTravel;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Scan;
import io.tarn.table.Table;

/** The exact difference between two states of a table, whatever its files look like. */
public final class Diff {
    private Diff() {}

    /**
     * The changes that lead from one snapshot or tag to another: +I for an added row, -U and then +U for a changed one,
     * and -D for a removed one. Without a primary key, rows are only added and removed, and each copy counts.
     *
     * <p>Both states are seen through the newer one's columns. All of those are compared, whichever are selected.
     *
     * @param from a tag, else a snapshot id; it may be later than {@code to}
     * @return a scan whose batches carry row kinds
     */
    public static Scan between(Table table, String from, String to) {
        TableStore store = StoredTable.readable(table);
        Snapshot start = TimeTravel.atVersion(store, from);
        Snapshot end = TimeTravel.atVersion(store, to);
        return new SnapshotScan(store)
                .at(start.schemaId() > end.schemaId() ? start : end)
                .from(new SnapshotDiff(start))
                .pinnedAt(end);
    }

    /** How many rows differ. */
    public record Counts(long added, long changed, long removed) {
        public static final Counts NONE = new Counts(0, 0, 0);

        /** These and the changes of a batch. */
        public Counts plus(Batch changes) {
            long[] byKind = new long[RowKind.values().length];
            for (int row = 0; row < changes.rowCount(); row++) {
                byKind[changes.kind(row).code()]++;
            }
            return new Counts(
                    added + byKind[RowKind.INSERT.code()],
                    changed + byKind[RowKind.UPDATE_AFTER.code()],
                    removed + byKind[RowKind.DELETE.code()]);
        }
    }
}
