package io.tarn.cli;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The root command. A subcommand reaches it through a {@code @ParentCommand} field, for the catalog and console. */
@Command(
        name = "tarn",
        description = "Loads, queries and maintains tables in Apache Paimon's format.",
        synopsisSubcommandLabel = "COMMAND",
        sortOptions = false,
        versionProvider = TarnCommand.Version.class,
        subcommands = {
            LoadCommand.class,
            ExportCommand.class,
            TailCommand.class,
            DiffCommand.class,
            CompactCommand.class,
            CheckCommand.class,
            SqlCommand.class
        })
final class TarnCommand implements Callable<Integer>, AutoCloseable {
    static final String TABLE_HELP = "The table: db.t, or t in the database 'default'.";

    private static final String WAREHOUSE = "warehouse";

    private final Console console;
    private @Nullable Catalog catalog;

    @Spec
    private CommandSpec spec;

    @Option(
            names = {"-w", "--warehouse"},
            paramLabel = "WAREHOUSE",
            scope = ScopeType.INHERIT,
            description = "Where the tables are.%nDefault: $TARN_WAREHOUSE, then ./warehouse.")
    private @Nullable String warehouse;

    @Option(
            names = {"-c", "--catalog-option"},
            paramLabel = "KEY=VALUE",
            hideParamSyntax = true,
            scope = ScopeType.INHERIT,
            description = "A catalog option. May be repeated.")
    private Map<String, String> catalogOptions = new LinkedHashMap<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean helpRequested;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show Tarn's version.")
    boolean versionRequested;

    TarnCommand(Console console) {
        this.console = console;
    }

    Console console() {
        return console;
    }

    /** The catalog that the options name. It is opened on first use and closed when the command ends. */
    Catalog catalog() {
        if (catalog == null) {
            Map<String, String> options = new LinkedHashMap<>(catalogOptions);
            if (warehouse != null) {
                options.put(WAREHOUSE, warehouse);
            }
            String fromEnvironment = console.environment().getOrDefault("TARN_WAREHOUSE", "");
            options.putIfAbsent(WAREHOUSE, fromEnvironment.isEmpty() ? WAREHOUSE : fromEnvironment);
            catalog = Tarn.catalog(options);
        }
        return catalog;
    }

    @Override
    public Integer call() {
        spec.commandLine().usage(spec.commandLine().getErr());
        return ExitCode.USAGE;
    }

    @Override
    public void close() {
        if (catalog != null) {
            catalog.close();
        }
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "tarn " + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
