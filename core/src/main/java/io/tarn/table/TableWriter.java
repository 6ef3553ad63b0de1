package io.tarn.table;

import io.tarn.data.Batch;

/**
 * Turns batches into data files, within a memory budget and on all cores. For one thread at a time. After a failure it
 * can only be closed.
 */
public interface TableWriter extends AutoCloseable {
    /**
     * Takes a batch with the table's columns, in order and of the same types. The caller may reuse it afterwards. In a
     * primary-key table a later row replaces an earlier one, and a delete needs only its key and NOT NULL columns.
     */
    void write(Batch batch);

    /** Finishes the files for the rows so far, durably, and hands them over. The writer can then take more rows. */
    CommitMessage prepareCommit();

    /** Deletes the files that were not handed over. */
    @Override
    void close();
}
