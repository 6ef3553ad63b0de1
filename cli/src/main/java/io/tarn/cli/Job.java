package io.tarn.cli;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.words.Amounts;
import io.tarn.operation.ProgressListener;
import java.util.function.Function;

/** Runs an operation for a command: with a progress bar, an orderly stop at Ctrl-C, and a summary line. */
final class Job implements ProgressListener {
    private final Console console;
    private final Progress bar;

    private Job(Console console, Progress bar) {
        this.console = console;
        this.bar = bar;
    }

    /** @param operation returns the summary, to which the time is added */
    static void run(Console console, Function<ProgressListener, String> operation) {
        long startNanos = System.nanoTime();
        String summary;
        console.delayExit(() -> {});
        try (Progress bar = console.progress("")) {
            summary = operation.apply(new Job(console, bar));
        }
        console.err().println(summary + " in " + Amounts.seconds(System.nanoTime() - startNanos) + ".");
    }

    @Override
    public void begin(String stage, long total, Unit unit) {
        if (unit == Unit.ROWS) {
            bar.start(stage, total, " rows", 1);
        } else if (total < 10 << 20) {
            bar.start(stage, total, " KB", 1 << 10);
        } else {
            bar.start(stage, total, " MB", 1 << 20);
        }
    }

    @Override
    public void advance(long amount) {
        if (console.isExitRequested()) {
            throw new TarnException(ErrorCode.CANCELLED, "Interrupted. Nothing was changed.");
        }
        bar.advance(amount);
    }
}
