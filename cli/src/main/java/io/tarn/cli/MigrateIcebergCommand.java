package io.tarn.cli;

import io.tarn.iceberg.IcebergMigration;
import io.tarn.iceberg.IcebergMigration.Choice;
import io.tarn.iceberg.MigrationReport;
import io.tarn.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "migrate-iceberg",
        customSynopsis = "tarn migrate-iceberg SOURCE TABLE [OPTIONS]",
        description = {
            "Makes a table from an Iceberg table, which stays as it is.",
            "The table appears in one step, once its rows have been verified."
        },
        sortOptions = false)
final class MigrateIcebergCommand implements Runnable {

    @ParentCommand
    private TarnCommand tarn;

    @Parameters(
            index = "0",
            paramLabel = "SOURCE",
            description = "The Iceberg table's folder, a metadata file, or db.t with --iceberg-options.")
    private String source;

    @Parameters(index = "1", paramLabel = "TABLE", description = TarnCommand.TABLE_HELP)
    private String table;

    @Option(
            names = "--iceberg-options",
            paramLabel = "K=V,K=V",
            description = "The Iceberg catalog, such as metadata.iceberg.storage=hive-catalog,uri=thrift://host:9083.")
    private List<String> icebergOptions = new ArrayList<>();

    @Option(
            names = {"--option", "--options"},
            paramLabel = "K=V,K=V",
            description = "Options of the new table, such as primary-key=a,b. May be repeated.")
    private List<String> options = new ArrayList<>();

    @Option(
            names = "--parallelism",
            paramLabel = "N",
            description = "How many files to work on at a time. Default: the cores.")
    private int parallelism = Runtime.getRuntime().availableProcessors();

    @Option(names = "--dry-run", description = "Show what would become of each file, and change nothing.")
    private boolean dryRun;

    @Option(names = "--drop-source", description = "Afterwards drop the Iceberg table, unless it has advanced.")
    private boolean dropSource;

    @Option(names = "--time-as-micros", description = "Keep times of day as BIGINT microseconds.")
    private boolean timeAsMicros;

    @Option(names = "--rewrite", description = "Rewrite every file.")
    private boolean rewrite;

    @Override
    public void run() {
        Map<Choice, Boolean> flags = Map.of(
                Choice.DRY_RUN,
                dryRun,
                Choice.DROP_SOURCE,
                dropSource,
                Choice.TIME_AS_MICROS,
                timeAsMicros,
                Choice.REWRITE,
                rewrite);
        IcebergMigration migration = new IcebergMigration(
                source,
                IcebergMigration.parseOptions(String.join(",", icebergOptions)),
                TableName.parse(table),
                IcebergMigration.parseOptions(String.join(",", options)),
                parallelism,
                flags.entrySet().stream()
                        .filter(Map.Entry::getValue)
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toSet()));
        Job.run(tarn.console(), job -> summarize(migration.run(tarn.catalog(), job)));
    }

    private String summarize(MigrationReport report) {
        if (dryRun) {
            report.files()
                    .forEach(file -> tarn.console()
                            .out()
                            .printf("%-8s %s: %s%n", file.action().word(), file.file(), file.reason()));
            tarn.console().out().flush();
        }
        return report.notes().stream().map(note -> note + "\n").collect(Collectors.joining()) + report.summary();
    }
}
