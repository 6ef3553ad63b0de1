package io.tarn.cli;

import io.tarn.catalog.Catalog;
import io.tarn.cli.ResultPrinter.Format;
import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.schema.TableType;
import io.tarn.internal.words.Amounts;
import io.tarn.operation.Status;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "status",
        customSynopsis = "tarn status [TABLE] [--format FORMAT]",
        description = "Shows size, files, sorted runs, skew and consumer lag, and what to do about each.")
final class StatusCommand implements Runnable {
    @ParentCommand
    private TarnCommand tarn;

    @Parameters(
            paramLabel = "TABLE",
            arity = "0..1",
            description = TarnCommand.TABLE_HELP + " Default: a line for every table.")
    private @Nullable String tableName;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or jsonl.")
    private Format format = Format.TABLE;

    @Override
    public void run() {
        Catalog catalog = tarn.catalog();
        if (tableName == null) {
            List<TableName> names = catalog.listDatabases().stream()
                    .flatMap(database ->
                            catalog.listTables(database).stream().map(table -> new TableName(database, table)))
                    .toList();
            print(BatchReader.concat(names, name -> BatchReader.of(lineAmongOthers(catalog, name))));
        } else if (format == Format.TABLE) {
            new StatusText(Status.of(catalog.table(tableName)))
                    .lines().stream()
                            .map(CellText::escape)
                            .forEach(tarn.console().out()::println);
        } else {
            print(BatchReader.of(new BatchBuilder(columns())
                    .add(row(Status.of(catalog.table(tableName))))
                    .build()));
        }
    }

    private void print(BatchReader rows) {
        ResultPrinter.print(tarn.console(), format, columns(), rows);
    }

    /** A table that cannot be read gets a line too, and hides no other. */
    private Batch lineAmongOthers(Catalog catalog, TableName name) {
        BatchBuilder rows = new BatchBuilder(columns());
        try {
            Table table = catalog.table(name);
            if (!TableType.of(table.schema().options()).isPlain()) {
                rows.add(row(Status.of(table)));
            }
        } catch (TarnException e) {
            rows.add(name.toString(), null, null, null, null, null, null, null, null, e.getMessage());
        }
        return rows.build();
    }

    private RowType columns() {
        return RowType.of(
                Field.of("table", DataTypes.STRING),
                format == Format.TABLE ? Field.of("size", DataTypes.STRING) : Field.of("size_bytes", DataTypes.BIGINT),
                Field.of("rows", DataTypes.BIGINT),
                Field.of("files", DataTypes.INT),
                Field.of("small_files", DataTypes.INT),
                Field.of("sorted_runs", DataTypes.INT),
                Field.of("skew", DataTypes.DOUBLE),
                Field.of("snapshots", DataTypes.BIGINT),
                Field.of("consumer_lag", DataTypes.BIGINT),
                Field.of("advice", DataTypes.STRING));
    }

    private Object[] row(Status.Report report) {
        return new Object[] {
            report.table().toString(),
            format == Format.TABLE ? Amounts.size(report.sizeBytes()) : report.sizeBytes(),
            report.rowCount(),
            report.fileCount(),
            report.smallFileCount(),
            report.maxSortedRuns(),
            Math.round(report.skew() * 10) / 10.0,
            report.snapshotCount(),
            report.consumers().isEmpty() ? 0L : report.consumers().get(0).snapshotsBehind(),
            report.advice().stream().map(Status.Advice::remedy).distinct().collect(Collectors.joining("; "))
        };
    }
}
