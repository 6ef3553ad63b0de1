package io.tarn.cli;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.operation.Diff;
import io.tarn.table.Scan;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "diff", description = "Prints the rows that differ between two snapshots or tags.", sortOptions = false)
final class DiffCommand implements Runnable {
    @ParentCommand
    private TarnCommand tarn;

    @Parameters(index = "0", paramLabel = "TABLE", description = TarnCommand.TABLE_HELP)
    private String tableName;

    @Parameters(index = "1", paramLabel = "FROM", description = "A snapshot id or a tag.")
    private String from;

    @Parameters(index = "2", paramLabel = "TO", description = "Another.")
    private String to;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or jsonl.")
    private ResultPrinter.Format format = ResultPrinter.Format.TABLE;

    @Override
    public void run() {
        Scan diff = Diff.between(tarn.catalog().table(tableName), from, to);
        ChangePrinter printer = new ChangePrinter(tarn.console(), format, diff.outputType());
        Diff.Counts counts = Diff.Counts.NONE;
        try (BatchReader changes = diff.read()) {
            for (Batch batch = changes.next(); batch != null; batch = changes.next()) {
                printer.add(batch);
                counts = counts.plus(batch);
            }
        }
        printer.flush();
        tarn.console()
                .err()
                .printf(
                        Locale.ROOT,
                        "%,d added, %,d changed, %,d removed.%n",
                        counts.added(),
                        counts.changed(),
                        counts.removed());
    }
}
