package io.tarn.internal.format;

import io.tarn.data.Batch;

/**
 * Writes one data file, for one thread at a time. It keeps no reference to a batch after a call returns, and ignores
 * row kinds. Callers have checked that NOT NULL columns hold no null.
 */
public interface FileWriter extends AutoCloseable {
    void write(Batch batch);

    /**
     * Writes the rows at {@code positions[from]} to {@code positions[from + count - 1]}. The batch may be huge and the
     * positions random, so a columnar format gathers one column at a time, which keeps that column in the cache.
     */
    void write(Batch batch, int[] positions, int from, int count);

    /** About how large the file would be if it ended now. */
    long sizeBytes();

    /** About how much heap this writer holds. */
    long retainedBytes();

    /** Completes and closes the file. */
    FileSummary finish();

    /** Releases the output. Without {@link #finish()}, the file is left incomplete for the caller to delete. */
    @Override
    void close();
}
