package io.tarn.cli;

import java.io.PrintStream;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error. It shows only on a terminal, and leaves no trace. Thread-safe. */
final class Progress implements AutoCloseable {
    private static final int MAX_COLUMNS = 100;
    private static final int REDRAW_MILLIS = 150;
    private static final String ERASE_LINE = "\r\033[K";

    private final PrintStream err;
    private final int columns;
    private String task;
    private @Nullable ProgressBar bar;

    Progress(String task, PrintStream err, int terminalColumns) {
        this.task = task;
        this.err = err;
        this.columns = Math.min(terminalColumns - 1, MAX_COLUMNS);
    }

    /** Starts counting rows from zero. The total is negative if it is unknown. */
    void start(long totalRows) {
        start(task, totalRows, " rows", 1);
    }

    /** Starts another stage, whose amounts are shown in multiples of {@code unitSize}. */
    synchronized void start(String stage, long total, String unit, long unitSize) {
        close();
        task = stage;
        if (columns > 0) {
            bar = new ProgressBarBuilder()
                    .setTaskName(stage)
                    .setInitialMax(total)
                    .setUnit(unit, unitSize)
                    .setStyle(ProgressBarStyle.UNICODE_BLOCK)
                    .setUpdateIntervalMillis(REDRAW_MILLIS)
                    .setConsumer(new DelegatingProgressBarConsumer(line -> err.print(ERASE_LINE + line), columns))
                    .build();
        }
    }

    synchronized void advance(long amount) {
        if (bar != null) {
            bar.stepBy(amount);
        }
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
            err.print(ERASE_LINE);
        }
    }
}
