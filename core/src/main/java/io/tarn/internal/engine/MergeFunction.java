package io.tarn.internal.engine;

import io.tarn.data.Batch;

/** Merges batches of one type. Not thread-safe; reuses its memory. */
public interface MergeFunction {
    /**
     * The merged row and kind of every key, valid until the next call. A key with one version keeps it unchanged.
     * Columns that are not the table's, such as the sequence number, take the value of the version that decides.
     */
    Merged apply(Batch rows, Versions versions);
}
