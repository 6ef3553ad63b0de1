package io.tarn.cli;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import picocli.CommandLine;

/** The subcommands. Reading a command's annotations takes about 10 ms, so a run declares only the one that it names. */
final class Commands {
    /** In the order of the help. */
    private static final List<Map.Entry<String, Supplier<Object>>> ALL = List.of(
            entry("load", LoadCommand::new),
            entry("export", ExportCommand::new),
            entry("tail", TailCommand::new),
            entry("diff", DiffCommand::new),
            entry("status", StatusCommand::new),
            entry("compact", CompactCommand::new),
            entry("check", CheckCommand::new),
            entry("profiles", ProfilesCommand::new),
            entry("sql", SqlCommand::new),
            entry("fs", FsCommand::new),
            entry("serve", ServeCommand::new),
            entry("admin", AdminCommand::new),
            entry("migrate-iceberg", MigrateIcebergCommand::new));

    private static final Set<String> OPTIONS_WITH_VALUE =
            Set.of("-w", "--warehouse", "-c", "--catalog-option", "--profile");

    static {
        // The parser would search every jar for Groovy, and load converters that no option uses.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    }

    private Commands() {}

    /** Every command, with those under it. */
    static CommandLine declareAll(TarnCommand tarn) {
        return declare(tarn, name -> true, name -> true);
    }

    /** What these arguments need. If they name no command, the help or the hint to a misspelling needs all. */
    static CommandLine declare(TarnCommand tarn, List<String> args) {
        int at = 0;
        while (at < args.size() && OPTIONS_WITH_VALUE.contains(args.get(at))) {
            at += 2;
        }
        String name = at < args.size() ? args.get(at) : "";
        boolean isKnown = ALL.stream().anyMatch(command -> command.getKey().equals(name));
        return declare(tarn, each -> !isKnown || each.equals(name), args::contains);
    }

    private static CommandLine declare(TarnCommand tarn, Predicate<String> isListed, Predicate<String> mayRun) {
        CommandLine root = new CommandLine(tarn);
        for (Map.Entry<String, Supplier<Object>> command : ALL) {
            if (isListed.test(command.getKey())) {
                root.addSubcommand(command.getValue().get());
                if (mayRun.test(command.getKey())) {
                    complete(root, command.getKey());
                }
            }
        }
        return root;
    }

    private static void complete(CommandLine root, String name) {
        CommandLine parent = Objects.requireNonNull(root.getSubcommands().get(name));
        if (parent.getCommand() instanceof FsCommand) {
            FsCommand.addSubcommands(parent);
        } else if (parent.getCommand() instanceof AdminCommand) {
            AdminCommand.addSubcommands(parent);
        } else if (parent.getCommand() instanceof SqlCommand) {
            // Statements that start with a comment look like an option.
            parent.setUnmatchedOptionsArePositionalParams(true);
        }
    }
}
