package io.tarn.internal.engine;

import io.tarn.error.TarnException;

/**
 * The keys of a batch that have several versions. Most keys have one, and cost a fold nothing but a copy.
 *
 * <p>Contested key {@code c} is key {@code keys[c]} of the batch, and has the versions {@code rows[starts[c]]} up to
 * {@code rows[starts[c + 1]]}, oldest first. Not thread-safe; reuses its memory.
 */
final class Contested {
    /** In place of a row: the value is null. */
    static final int NO_ROW = -1;

    int keyCount;

    /** For every key, contested or not, its newest row. */
    int[] newest = {};

    int count;
    int[] keys = {};
    int[] starts = {0};
    int[] rows = {};

    /** A value of one key could not be merged. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        final int row;
        final TarnException problem;

        Failure(int row, TarnException problem) {
            super(problem);
            this.row = row;
            this.problem = problem;
        }
    }

    void find(Versions versions) {
        keyCount = versions.keyCount();
        if (newest.length < keyCount) {
            newest = new int[2 * keyCount];
            keys = new int[2 * keyCount];
            starts = new int[2 * keyCount + 1];
        }
        if (rows.length < versions.rowCount()) {
            rows = new int[Math.max(versions.rowCount(), 2 * rows.length)];
        }
        int[] from = versions.starts();
        int[] order = versions.order();
        int found = 0;
        for (int key = 0; key < keyCount; key++) {
            newest[key] = order[from[key + 1] - 1];
            keys[found] = key;
            // One if there are several versions, without a branch that would be unpredictable.
            found += (from[key] + 1 - from[key + 1]) >>> 31;
        }
        count = found;
        int size = 0;
        for (int c = 0; c < found; c++) {
            for (int i = from[keys[c]]; i < from[keys[c] + 1]; i++) {
                rows[size++] = order[i];
            }
            starts[c + 1] = size;
        }
    }

    int rowCount() {
        return starts[count];
    }
}
