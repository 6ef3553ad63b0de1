package io.tarn.cli;

import io.tarn.internal.words.Amounts;
import io.tarn.operation.ProgressListener;
import io.tarn.table.Compaction;
import io.tarn.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "compact",
        customSynopsis = "tarn compact TABLE",
        description = "Merges a table's files, so that it reads faster. No row changes.")
final class CompactCommand implements Runnable {
    @ParentCommand
    private TarnCommand tarn;

    @Parameters(paramLabel = "TABLE", description = TarnCommand.TABLE_HELP)
    private String tableName;

    @Override
    public void run() {
        Job.run(tarn.console(), this::compact);
    }

    private String compact(ProgressListener progress) {
        Table table = tarn.catalog().table(tableName);
        Compaction compaction = table.planCompaction();
        progress.begin("Compacting", compaction.rowCount(), ProgressListener.Unit.ROWS);
        Compaction.Result result = compaction.run(progress::advance);
        if (result.snapshot().isEmpty()) {
            return "Found nothing to compact in " + table.name();
        }
        return "Compacted " + table.name() + " from " + files(result.filesBefore(), result.bytesBefore()) + " to "
                + files(result.filesAfter(), result.bytesAfter()) + " (snapshot "
                + result.snapshot().get().id() + ")";
    }

    private static String files(int count, long sizeBytes) {
        return Amounts.count(count, "file") + " of " + Amounts.size(sizeBytes);
    }
}
