package io.tarn.cli;

import io.tarn.internal.stream.StreamOptions;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.table.StreamScan;
import io.tarn.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "tail",
        customSynopsis = "tarn tail TABLE [OPTIONS]",
        description = "Prints a table's rows, and then its changes as they are committed.",
        sortOptions = false)
final class TailCommand implements Runnable {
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

    @Spec
    private CommandSpec command;

    @Override
    public void run() {
        if (Stream.of(snapshotId != null, fromStart, fromNow)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new ParameterException(
                    command.commandLine(), "Give only one of --from-snapshot, --from-start and --from-now");
        }
        Table table = tarn.catalog().table(tableName).withOptions(streamOptions());
        StreamScan all = table.newStreamScan();
        StreamScan scan = columns.isEmpty() ? all : all.select(ColumnMatch.spell(all.outputType(), columns));
        Tail tail = new Tail(table, scan, tarn.console(), format);
        long intervalNanos =
                StreamOptions.DISCOVERY_INTERVAL.get(table.schema().options()).toNanos();
        while (tail.catchUp() && !stopsAtLatest && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(intervalNanos);
        }
    }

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
