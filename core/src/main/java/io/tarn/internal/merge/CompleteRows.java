package io.tarn.internal.merge;

import io.tarn.internal.engine.Versions;

/**
 * Reduces a window's versions to those that count where some runs hold completely merged rows: of those runs, only the
 * newest that has a key. Merging deeper would count its aggregates twice. Not thread-safe; reuses its memory.
 */
public final class CompleteRows {
    /** In place of a row: no complete run has the key. */
    public static final int NONE = -1;

    private final int completeRuns;
    private int[] completeRows = {};

    /** The first {@code completeRuns} runs hold complete rows. */
    public CompleteRows(int completeRuns) {
        this.completeRuns = completeRuns;
    }

    /** Removes the hidden versions, in place. */
    public void dropHidden(Versions versions, int[] runOfRow) {
        if (completeRows.length < versions.keyCount()) {
            completeRows = new int[2 * versions.keyCount()];
        }
        int[] starts = versions.starts();
        int[] order = versions.order();
        int kept = 0;
        for (int key = 0; key < versions.keyCount(); key++) {
            int complete = NONE;
            for (int i = starts[key]; i < starts[key + 1]; i++) {
                int run = runOfRow[order[i]];
                complete = run < completeRuns && (complete == NONE || run > runOfRow[complete]) ? order[i] : complete;
            }
            int from = starts[key];
            starts[key] = kept;
            for (int i = from; i < starts[key + 1]; i++) {
                if (order[i] == complete || runOfRow[order[i]] >= completeRuns) {
                    order[kept++] = order[i];
                }
            }
            completeRows[key] = complete;
        }
        starts[versions.keyCount()] = kept;
    }

    /** The complete row that counts for a key of the last window, or {@link #NONE}. */
    public int rowOf(int key) {
        return completeRows[key];
    }
}
