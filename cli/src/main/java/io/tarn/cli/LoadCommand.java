package io.tarn.cli;

import io.tarn.operation.Load;
import io.tarn.schema.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "load",
        customSynopsis = "tarn load FILE... TABLE [OPTIONS]",
        description = {
            "Loads Parquet and CSV files into a table, in one commit.",
            "Columns are matched by name. A missing table is created."
        },
        sortOptions = false)
final class LoadCommand implements Runnable {
    @ParentCommand
    private TarnCommand tarn;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE... TABLE",
            hideParamSyntax = true,
            description = "The files, then the table: db.t, or t in the database 'default'.")
    private List<String> operands = List.of();

    @Option(
            names = "--primary-key",
            paramLabel = "a,b",
            split = "\\s*,\\s*",
            hideParamSyntax = true,
            description = "The key of a new table. A row replaces an earlier one with its key.")
    private List<String> primaryKey = new ArrayList<>();

    @Option(
            names = "--partition-by",
            paramLabel = "a,b",
            split = "\\s*,\\s*",
            hideParamSyntax = true,
            description = "The partition columns of a new table.")
    private List<String> partitionKeys = new ArrayList<>();

    @Option(names = "--option", paramLabel = "KEY=VALUE", description = "An option of a new table. May be repeated.")
    private Map<String, String> options = new LinkedHashMap<>();

    @Option(names = "--overwrite", description = "Replace all rows of the table.")
    private boolean overwrite;

    @Option(names = "--keep-empty-rows", description = "Load CSV rows without any value as rows of NULLs.")
    private boolean keepEmptyRows;

    @Option(names = "--merge-schema", description = "Add columns and widen types as the files need.")
    private boolean mergeSchema;

    @Override
    public void run() {
        String last = operands.get(operands.size() - 1);
        // With the table forgotten, `load *.csv` would otherwise make a table called csv of all but the last file.
        if (operands.size() == 1 || (last.contains(".") && Files.isRegularFile(Path.of(last)))) {
            throw new ParameterException(spec.commandLine(), "Name at least one file, and then the table");
        }
        List<Path> files =
                operands.subList(0, operands.size() - 1).stream().map(Path::of).toList();
        Load load = new Load(
                files,
                TableName.parse(last),
                primaryKey,
                partitionKeys,
                options,
                overwrite,
                keepEmptyRows,
                mergeSchema);
        Job.run(tarn.console(), job -> summarize(load, load.run(tarn.catalog(), job)));
    }

    private static String summarize(Load load, Load.Result result) {
        String table = result.createdTable()
                ? "the new table " + load.table()
                : load.table().toString();
        String replacing = load.overwrite() && !result.createdTable() ? ", replacing its rows" : "";
        String skipped = result.skippedEmptyRows() == 0
                ? ""
                : "Skipped " + Amounts.count(result.skippedEmptyRows(), "empty row")
                        + "; --keep-empty-rows loads such rows as NULLs. ";
        return skipped + "Loaded " + Amounts.count(result.rowCount(), "row") + " into " + table + replacing
                + result.snapshot()
                        .map(snapshot -> " (snapshot " + snapshot.id() + ")")
                        .orElse("");
    }
}
