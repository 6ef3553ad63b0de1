package io.tarn.table;

import io.tarn.data.Batch;

/**
 * Takes the rows of a {@link RowChange}, in any order and within a memory budget. Columns are found by name, and batches
 * may be reused afterwards. For one thread at a time. After a failure it can only be closed.
 */
public interface RowChangeWriter extends AutoCloseable {
    /** Takes rows of the change's scan, with at least its {@link RowChange#columnsToDelete}. */
    void delete(Batch rows);

    /**
     * Takes rows of the change's scan, with at least its {@link RowChange#columnsToUpdate}, and as many rows of new
     * values for some columns. A value that the merge engine would ignore is refused, and so is a changed key.
     */
    void update(Batch rows, Batch values);

    /** Takes new rows, as {@link TableWriter#write} does. */
    void insert(Batch rows);

    /** Finishes the files for the rows so far, durably, and hands them over. */
    CommitMessage prepareCommit();

    /** Deletes the files that were not handed over. */
    @Override
    void close();
}
