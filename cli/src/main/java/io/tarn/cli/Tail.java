package io.tarn.cli;

import io.tarn.data.BatchReader;
import io.tarn.internal.stream.StreamOptions;
import io.tarn.internal.words.Amounts;
import io.tarn.table.ChangeStream;
import io.tarn.table.StreamPosition;
import io.tarn.table.StreamScan;
import io.tarn.table.Table;
import java.time.Duration;
import java.util.Optional;

/** Prints a stream, and records its consumer's progress only once the rows are out. */
final class Tail {
    /** An idle consumer still shows that it is alive, so that it does not expire. */
    private static final long HEARTBEAT_NANOS = Duration.ofMinutes(1).toNanos();

    private final StreamScan scan;
    private final ChangeStream stream;
    private final Console console;
    private final ChangePrinter printer;
    private final String overwriteOption;
    private long schemaId;
    private long skippedOverwrites;
    private StreamPosition recorded = StreamPosition.START;
    private long recordedNanos = System.nanoTime();

    Tail(Table table, StreamScan scan, Console console, ResultPrinter.Format format) {
        this.scan = scan;
        this.console = console;
        stream = scan.open();
        printer = new ChangePrinter(console, format, scan.outputType());
        schemaId = table.schema().id();
        overwriteOption = StreamOptions.overwrites(table.schema()).key();
    }

    /** Prints all that is there now, and returns whether more may come. */
    boolean catchUp() {
        Optional<ChangeStream.Step> step;
        do {
            step = stream.next();
            noteOverwrites();
            step.ifPresent(this::print);
            recordProgress();
        } while (step.isPresent());
        console.out().flush();
        return !stream.hasEnded();
    }

    private void print(ChangeStream.Step step) {
        if (step.snapshot().schemaId() > schemaId) {
            schemaId = step.snapshot().schemaId();
            console.err().println("The table was altered. Start again to see new or renamed columns.");
        }
        BatchReader.concat(step.splits(), scan::read).drainTo(printer::add);
        printer.flush();
    }

    private void noteOverwrites() {
        long count = stream.skippedOverwrites() - skippedOverwrites;
        if (count > 0) {
            skippedOverwrites += count;
            console.err()
                    .println("Skipped " + Amounts.count(count, "overwrite") + ". To see overwrites, add --option "
                            + overwriteOption + "=true.");
        }
    }

    private void recordProgress() {
        if (!stream.position().equals(recorded) || System.nanoTime() - recordedNanos > HEARTBEAT_NANOS) {
            recorded = stream.position();
            recordedNanos = System.nanoTime();
            stream.acknowledge(recorded);
        }
    }
}
