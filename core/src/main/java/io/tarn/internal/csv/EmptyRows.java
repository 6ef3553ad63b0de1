package io.tarn.internal.csv;

import java.util.concurrent.atomic.LongAdder;

/** What becomes of rows without any value, which spreadsheets write for cells that were once in use. Thread-safe. */
public final class EmptyRows {
    private final boolean areSkipped;
    private final LongAdder count = new LongAdder();

    private EmptyRows(boolean areSkipped) {
        this.areSkipped = areSkipped;
    }

    /** Each is a row of nulls. */
    public static EmptyRows kept() {
        return new EmptyRows(false);
    }

    public static EmptyRows skipped() {
        return new EmptyRows(true);
    }

    /** Whether to leave out the empty row at hand. */
    boolean skip() {
        if (areSkipped) {
            count.increment();
        }
        return areSkipped;
    }

    /** How many were left out since the last call. */
    public long takeSkippedCount() {
        return count.sumThenReset();
    }
}
