package io.tarn.cli;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.words.Amounts;
import io.tarn.operation.Check;
import io.tarn.operation.ProgressListener;
import io.tarn.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "check",
        customSynopsis = "tarn check TABLE",
        description =
                "Verifies every retained snapshot, down to its checksums. Lists each fault, and exits with 1 if there is one.")
final class CheckCommand implements Runnable {
    @ParentCommand
    private TarnCommand tarn;

    @Parameters(paramLabel = "TABLE", description = TarnCommand.TABLE_HELP)
    private String tableName;

    @Override
    public void run() {
        Job.run(tarn.console(), this::check);
    }

    private String check(ProgressListener progress) {
        Table table = tarn.catalog().table(tableName);
        Check.Report report = Check.run(table, progress);
        if (!report.faults().isEmpty()) {
            report.faults().forEach(tarn.console().out()::println);
            throw new TarnException(
                    ErrorCode.CORRUPT_FILE,
                    "Found " + Amounts.count(report.faults().size(), "fault") + " in " + table.name()
                            + ". Restore the files, or roll back to a snapshot that does not use them.");
        }
        return "Found no fault in " + table.name() + ": checked " + Amounts.count(report.snapshotCount(), "snapshot")
                + ", " + Amounts.count(report.fileCount(), "file") + " and " + Amounts.count(report.rowCount(), "row");
    }
}
