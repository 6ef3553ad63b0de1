package io.tarn.cli;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.cast.ColumnMatch;
import io.tarn.internal.stream.StreamOptions;
import io.tarn.table.ChangeStream;
import io.tarn.table.StreamPosition;
import io.tarn.table.StreamScan;
import io.tarn.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "tail",
        customSynopsis = "tarn tail TABLE [OPTIONS]",
        description = "Prints a table's rows, and then its changes as they are committed.",
        sortOptions = false)
final class TailCommand implements Runnable {
    /** An idle consumer still shows that it is alive, so that it does not expire. */
    private static final long HEARTBEAT_NANOS = Duration.ofMinutes(1).toNanos();

    @ParentCommand
    private TarnCommand tarn;

    @Parameters(index = "0", paramLabel = "TABLE", description = TarnCommand.TABLE_HELP)
    private String tableName;

    @Option(
            names = "--columns",
            paramLabel = "a,b",
            split = "\\s*,\\s*",
            hideParamSyntax = true,
            description = "Only these columns.")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--from-snapshot", paramLabel = "N", description = "Only the changes of snapshot N and later.")
    private @Nullable Long snapshotId;

    @Option(names = "--from-start", description = "The changes of all snapshots that are kept.")
    private boolean fromStart;

    @Option(names = "--from-now", description = "Only new changes.")
    private boolean fromNow;

    @Option(
            names = "--consumer-id",
            paramLabel = "ID",
            description = "Record progress under this name, and resume there.")
    private @Nullable String consumerId;

    @Option(names = "--option", paramLabel = "K=V", description = "A table option for this stream. May be repeated.")
    private Map<String, String> options = new LinkedHashMap<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or jsonl.")
    private ResultPrinter.Format format = ResultPrinter.Format.TABLE;

    @Option(names = "--no-follow", description = "Stop at the latest snapshot.")
    private boolean stopsAtLatest;

    @Override
    public void run() {
        Table table = tarn.catalog().table(tableName).withOptions(streamOptions());
        StreamScan all = table.newStreamScan();
        StreamScan scan = columns.isEmpty() ? all : all.select(ColumnMatch.spell(all.outputType(), columns));
        ChangeStream stream = scan.open();
        Console console = tarn.console();
        ChangePrinter printer = new ChangePrinter(console, format, scan.outputType());
        long intervalNanos =
                StreamOptions.DISCOVERY_INTERVAL.get(table.schema().options()).toNanos();
        long schemaId = table.schema().id();
        StreamPosition recorded = StreamPosition.START;
        long recordedNanos = System.nanoTime();
        while (true) {
            Optional<ChangeStream.Step> step = stream.next();
            if (step.isPresent()) {
                if (step.get().snapshot().schemaId() > schemaId) {
                    schemaId = step.get().snapshot().schemaId();
                    console.err().println("The table was altered. Start again to see new or renamed columns.");
                }
                print(BatchReader.concat(step.get().splits(), scan::read), printer);
            }
            if (!stream.position().equals(recorded) || System.nanoTime() - recordedNanos > HEARTBEAT_NANOS) {
                recorded = stream.position();
                recordedNanos = System.nanoTime();
                stream.acknowledge(recorded);
            }
            if (step.isEmpty()) {
                console.out().flush();
                if (stopsAtLatest || stream.hasEnded()) {
                    return;
                }
                LockSupport.parkNanos(intervalNanos);
            }
        }
    }

    private static void print(BatchReader changes, ChangePrinter printer) {
        try (changes) {
            for (Batch batch = changes.next(); batch != null; batch = changes.next()) {
                printer.add(batch);
            }
        }
        printer.flush();
    }

    /** Starts that contradict each other are refused as options. */
    private Map<String, String> streamOptions() {
        Map<String, String> all = new LinkedHashMap<>(options);
        if (snapshotId != null) {
            all.put("scan.snapshot-id", snapshotId.toString());
        }
        if (fromStart) {
            all.put("scan.timestamp-millis", "0");
        }
        if (fromNow) {
            all.put("scan.mode", "latest");
        }
        if (consumerId != null) {
            all.put("consumer-id", consumerId);
        }
        return all;
    }
}
