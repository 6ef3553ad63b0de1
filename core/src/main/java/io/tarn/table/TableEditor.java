package io.tarn.table;

import io.tarn.data.Batch;
import io.tarn.predicate.Predicate;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Deletes and updates a table's rows, each call as one snapshot. Thread-safe. A call whose rows were changed meanwhile
 * runs again, up to ten times, and then fails with {@code COMMIT_CONFLICT}.
 */
public interface TableEditor {
    /** Deletes the rows that match. A condition on partition columns alone drops files, if {@link #dropsPartitions}. */
    RowChange.Result delete(Predicate rows);

    /** Sets columns of the rows that match to values, of the classes that {@link io.tarn.data.Values} lists. */
    RowChange.Result update(Map<String, ?> values, Predicate rows);

    /** Removes the partitions that match a condition on partition columns, without reading them or a changelog. */
    RowChange.Result truncate(Predicate partitions);

    /** Removes every row, without a changelog. */
    default RowChange.Result truncate() {
        return truncate(Predicate.and());
    }

    /** Whether deleting whole partitions drops their files unread. It does unless the table owes a changelog. */
    boolean dropsPartitions();

    /** A row of partition values for each partition that has files now. */
    Batch partitions();

    /** Runs and commits a change that {@code work} reads and writes. It may be called again, with a newer snapshot. */
    RowChange.Result change(RowChange.Operation operation, BiConsumer<RowChange, RowChangeWriter> work);

    /** Starts a change of the latest snapshot, for a caller that spreads the work and repeats it by itself. */
    RowChange begin(RowChange.Operation operation);

    /**
     * A change that was begun on another machine. To commit it here, plan its scan here.
     *
     * @param snapshotId that of its scan; 0 if the table had none
     */
    RowChange resume(RowChange.Operation operation, long snapshotId);

    /** Keeps a hold that {@link RowChange#handOverHold} named until the result is run, and an hour at most. */
    Runnable takeOverHold(String name);
}
