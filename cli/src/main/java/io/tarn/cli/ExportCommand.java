package io.tarn.cli;

import io.tarn.error.TarnException;
import io.tarn.internal.words.Amounts;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.operation.Export;
import io.tarn.operation.ProgressListener;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.sql.SqlSession;
import io.tarn.table.Scan;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        customSynopsis = "tarn export TABLE FILE [OPTIONS]",
        description = "Writes a table's or a view's rows to a file.",
        sortOptions = false)
final class ExportCommand implements Runnable {
    @Spec
    private CommandSpec command;

    @ParentCommand
    private TarnCommand tarn;

    @Parameters(index = "0", paramLabel = "TABLE", description = TarnCommand.TABLE_HELP)
    private String tableName;

    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description =
                    "A path or s3:// name that ends in .parquet, .orc, .avro, .csv, .tsv, .json or .jsonl. Text may add .gz or .zst.")
    private String file;

    @Option(
            names = "--columns",
            paramLabel = "a,b",
            split = "\\s*,\\s*",
            hideParamSyntax = true,
            description = "Only these columns, in this order.")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--where", paramLabel = "EXPR", description = "Only the rows for which a SQL condition holds.")
    private @Nullable String where;

    @Option(names = "--snapshot", paramLabel = "N", description = "The table as it was at this snapshot.")
    private @Nullable Long snapshotId;

    @Option(names = "--tag", paramLabel = "T", description = "The table as it was at this tag.")
    private @Nullable String tag;

    @Option(names = "--overwrite", description = "Replace the file if it exists.")
    private boolean overwrite;

    @Option(names = "--for-spreadsheet", description = "Mark CSV as UTF-8, and keep text from running as a formula.")
    private boolean forSpreadsheet;

    @Override
    public void run() {
        if (tag != null && snapshotId != null) {
            throw new ParameterException(command.commandLine(), "Give --snapshot or --tag, not both");
        }
        Job.run(tarn.console(), job -> {
            Export.Result result = export(job);
            return "Exported " + Amounts.count(result.rowCount(), "row") + " to " + destination() + " ("
                    + Amounts.size(result.sizeBytes()) + ")";
        });
    }

    private Export destination() {
        return new Export(file, overwrite, forSpreadsheet, tarn.catalogOptions());
    }

    private Export.Result exportView(TableName name, RowType all, ProgressListener progress) {
        if (tag != null || snapshotId != null) {
            throw TarnException.invalidArgument(name + " is a view, which has no snapshots or tags. Name a table.");
        }
        RowType type = columns.isEmpty() ? all : all.select(ColumnMatch.spell(all, columns));
        try (SqlSession sql = SqlSession.open(tarn.catalog())) {
            return destination().run(type, sql.view(name, type, where == null ? "true" : where), progress);
        }
    }

    private Export.Result export(ProgressListener progress) {
        TableName name = TableName.parse(tableName);
        Optional<View> view = tarn.catalog().views().find(name);
        if (view.isPresent()) {
            return exportView(name, view.get().columns(), progress);
        }
        Scan latest = tarn.catalog().table(name).newScan();
        Scan scan = tag != null ? latest.atTag(tag) : snapshotId != null ? latest.atSnapshot(snapshotId) : latest;
        List<String> names =
                columns.isEmpty() ? scan.outputType().names() : ColumnMatch.spell(scan.outputType(), columns);
        Export export = destination();
        if (where == null) {
            return export.run(scan.select(names), progress);
        }
        try (SqlSession sql = SqlSession.open(tarn.catalog())) {
            return export.run(scan.outputType().select(names), sql.where(scan, names, where), progress);
        }
    }
}
