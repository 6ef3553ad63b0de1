package io.tarn.cli;

import io.tarn.internal.words.Amounts;
import io.tarn.operation.Load;
import io.tarn.operation.LoadInput;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.sql.engine.CsvSniffer;
import io.tarn.types.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
            "Loads CSV, JSON, Parquet, ORC and Avro files into a table, in one commit.",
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
            description =
                    "Files, folders, patterns, s3:// names or - for standard input. Then the table: db.t, or t in the database 'default'.")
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

    @Option(names = "--dry-run", description = "Check every row and show the columns, but change nothing.")
    private boolean dryRun;

    private final Map<String, String> hints = new HashMap<>();

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "csv, json, parquet, orc or avro, where the name does not tell.")
    void format(String value) {
        hints.put("format", value);
    }

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "That of text, such as windows-1252 or UTF-16. Default: UTF-8.")
    void encoding(String value) {
        hints.put("encoding", value);
    }

    @Option(
            names = "--separator",
            paramLabel = "CHAR",
            description = "What separates CSV fields: one character, or tab.")
    void separator(String value) {
        hints.put("separator", value);
    }

    @Option(names = "--header", paramLabel = "a,b", description = "The column names, for CSV without a header.")
    void header(String value) {
        hints.put("header", value);
    }

    @Option(names = "--skip-rows", paramLabel = "N", description = "How many lines stand above the header.")
    void skipRows(String value) {
        hints.put("skip-rows", value);
    }

    @Option(names = "--skip-units", paramLabel = "N", description = "How many rows right below the header are no data.")
    void skipUnits(String value) {
        hints.put("skip-units", value);
    }

    @Option(names = "--skip-footer", paramLabel = "N", description = "How many rows at the end are no data.")
    void skipFooter(String value) {
        hints.put("skip-footer", value);
    }

    @Option(names = "--date-order", paramLabel = "ORDER", description = "dmy or mdy, for dates like 03/04/2026.")
    void dateOrder(String value) {
        hints.put("date-order", value);
    }

    @Option(names = "--decimal-mark", paramLabel = "MARK", description = "point or comma, for numbers like 1,234.")
    void decimalMark(String value) {
        hints.put("decimal-mark", value);
    }

    @Override
    public void run() {
        String last = operands.get(operands.size() - 1);
        // With the table forgotten, `load *.csv` would otherwise make a table called csv of all but the last file.
        if (operands.size() == 1 || (last.contains(".") && Files.isRegularFile(Path.of(last)))) {
            throw new ParameterException(spec.commandLine(), "Name at least one file, and then the table");
        }
        LoadInput files = new LoadInput(
                operands.subList(0, operands.size() - 1),
                tarn.catalogOptions(),
                hints,
                tarn.console().in(),
                sample -> CsvSniffer.sniff(sample));
        Load load = new Load(
                files,
                TableName.parse(last),
                primaryKey,
                partitionKeys,
                options,
                overwrite,
                keepEmptyRows,
                mergeSchema);
        Job.run(
                tarn.console(),
                job -> dryRun
                        ? show(load, load.plan(tarn.catalog(), job))
                        : summarize(load, load.run(tarn.catalog(), job)));
    }

    private String show(Load load, Load.Plan plan) {
        TableDefinition definition = plan.definition();
        int width = definition.columns().names().stream()
                .mapToInt(String::length)
                .max()
                .orElse(0);
        for (Field column : definition.columns().fields()) {
            String name = column.name();
            tarn.console()
                    .out()
                    .println(name
                            + " ".repeat(width + 2 - name.length())
                            + column.type()
                            + (definition.primaryKey().contains(name) ? "  primary key" : "")
                            + (definition.partitionKeys().contains(name) ? "  partition key" : ""));
        }
        tarn.console().out().flush();
        return remarks(plan.notes(), plan.skippedEmptyRows()) + "Changed nothing. Checked "
                + Amounts.count(plan.rowCount(), "row") + " for " + target(load, plan.createsTable());
    }

    private static String summarize(Load load, Load.Result result) {
        String replacing = load.overwrite() && !result.createdTable() ? ", replacing its rows" : "";
        return remarks(result.notes(), result.skippedEmptyRows()) + "Loaded " + Amounts.count(result.rowCount(), "row")
                + " into " + target(load, result.createdTable()) + replacing
                + result.snapshot()
                        .map(snapshot -> " (snapshot " + snapshot.id() + ")")
                        .orElse("");
    }

    private static String target(Load load, boolean isNew) {
        return (isNew ? "the new table " : "") + load.table();
    }

    private static String remarks(List<String> notes, long emptyRows) {
        return notes.stream().map(note -> note + "\n").collect(Collectors.joining())
                + (emptyRows == 0
                        ? ""
                        : "Skipped " + Amounts.count(emptyRows, "empty row")
                                + "; --keep-empty-rows loads such rows as NULLs. ");
    }
}
