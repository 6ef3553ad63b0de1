package io.tarn.cli;

import io.tarn.cli.ResultPrinter.Format;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.ScopeType;

/** The parent of the commands that manage a server. */
@Command(
        name = "admin",
        synopsisSubcommandLabel = "COMMAND",
        sortOptions = false,
        description = "Manages a server's catalogs, users, tokens, grants and policies.",
        footer =
                "%nThe server is the one that 'uri' names, in a profile or with -c, or else the one that runs on DIR. The token is that of the options, or else $TARN_ADMIN_TOKEN, or else DIR/admin-token.")
final class AdminCommand {
    @ParentCommand
    private TarnCommand tarn;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "A local server's directory. Default: ./" + ServeCommand.DEFAULT_DATA + ".")
    private @Nullable Path data;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            scope = ScopeType.INHERIT,
            description = "table (the default), csv or jsonl.")
    private @Nullable Format format;

    /** They are many, and reading their annotations would slow the start of every other command. */
    static void addSubcommands(CommandLine admin) {
        Stream.of(
                        AdminCatalogs.class,
                        AdminPrincipals.Users.class,
                        AdminPrincipals.Roles.class,
                        AdminTokens.class,
                        AdminGrants.Give.class,
                        AdminGrants.Take.class,
                        AdminGrants.Listing.class,
                        AdminPolicies.class,
                        AdminDropped.class,
                        AdminReports.Maintenance.class,
                        AdminReports.Audit.class,
                        AdminReports.WhoAmI.class)
                .forEach(admin::addSubcommand);
    }

    AdminSession open() {
        return AdminSession.open(tarn, data, Objects.requireNonNullElse(format, Format.TABLE));
    }
}
