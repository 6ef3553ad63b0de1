package io.tarn.cli;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.internal.catalog.CatalogOptions;
import java.util.LinkedHashMap;
import java.util.Locale;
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
        versionProvider = TarnCommand.Version.class)
final class TarnCommand implements Callable<Integer>, AutoCloseable {
    static final String TABLE_HELP = "The table: db.t, or t in the database 'default'.";

    private static final String WAREHOUSE = "warehouse";

    private final Console console;
    private final Map<String, String> catalogOptions = new LinkedHashMap<>();
    private @Nullable Catalog catalog;

    @Spec
    private CommandSpec spec;

    @Option(
            names = {"-w", "--warehouse"},
            paramLabel = "WAREHOUSE",
            scope = ScopeType.INHERIT,
            description =
                    "Where the tables are, or a REST catalog's name.%nDefault: $TARN_WAREHOUSE, then ./warehouse.")
    private @Nullable String warehouse;

    @Option(
            names = {"-c", "--catalog-option"},
            paramLabel = "KEY=VALUE",
            hideParamSyntax = true,
            scope = ScopeType.INHERIT,
            description = "A catalog option. May be repeated.")
    void addCatalogOptions(Map<String, String> given) {
        // The parser starts a new map after the subcommand's name.
        catalogOptions.putAll(given);
    }

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "Catalog options from ~/.config/tarn/profiles.ini.%nDefault: $TARN_PROFILE.")
    private @Nullable String profile;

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
            catalog = Tarn.catalog(catalogOptions());
        }
        return catalog;
    }

    /** A profile's options, under those of the command line. */
    Map<String, String> givenOptions() {
        String chosen = profile != null ? profile : console.environment().getOrDefault("TARN_PROFILE", "");
        Map<String, String> options = new LinkedHashMap<>(
                chosen.isEmpty() ? Map.of() : Profiles.read(console).options(chosen));
        options.putAll(catalogOptions);
        if (warehouse != null) {
            options.put(WAREHOUSE, warehouse);
        }
        return options;
    }

    /** The given options, with a warehouse where there is a default for it. */
    Map<String, String> catalogOptions() {
        Map<String, String> options = givenOptions();
        String fromEnvironment = console.environment().getOrDefault("TARN_WAREHOUSE", "");
        String fallback = switch (CatalogOptions.METASTORE.get(options).toLowerCase(Locale.ROOT)) {
            case "filesystem" -> fromEnvironment.isEmpty() ? WAREHOUSE : fromEnvironment;
            case "rest" -> "main";
            case "hive" -> "";
            // Others share the names, so the tables must not land in whatever directory this is.
            default -> fromEnvironment;
        };
        if (!fallback.isEmpty()) {
            options.putIfAbsent(WAREHOUSE, fallback);
        }
        return options;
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
