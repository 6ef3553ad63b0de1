package io.tarn.cli;

import java.time.Duration;

/** Shows a progress bar once a statement has run long enough to need one. Thread-safe. */
final class StatementProgress implements AutoCloseable {
    private static final long DELAY_NANOS = Duration.ofMillis(700).toNanos();

    private final Progress bar;
    private long startNanos;
    private long expected;
    private long done;
    private boolean shown;
    private boolean closed;

    StatementProgress(Progress bar) {
        this.bar = bar;
    }

    synchronized void restart() {
        bar.close();
        startNanos = System.nanoTime();
        expected = 0;
        done = 0;
        shown = false;
        closed = false;
    }

    /** Adds to the total, which grows as each table's scan starts. */
    synchronized void expect(long rows) {
        expected += rows;
        shown = false;
    }

    synchronized void advance(long rows) {
        done += rows;
        if (shown) {
            bar.advance(rows);
        } else if (!closed && System.nanoTime() - startNanos > DELAY_NANOS) {
            shown = true;
            bar.start(expected == 0 ? -1 : expected);
            bar.advance(done);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        bar.close();
    }
}
