package io.tarn.cli;

import io.tarn.testing.GeneratedDocs;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

final class CommandReferenceTest {
    private static final int WIDTH = 110;

    @Test
    void theReferenceHasTheHelpOfEveryCommand() throws IOException {
        StringBuilder page = new StringBuilder(
                "# Commands\n\nEach command's arguments. A command also takes the options of those above it. [The command line](command-line.md) is the guide.\n");
        try (TarnCommand tarn = new TarnCommand(Console.system())) {
            describe(Commands.declareAll(tarn).setUsageHelpWidth(WIDTH), page);
        }
        GeneratedDocs.assertCurrent("commands.md", page.toString());
    }

    private static void describe(CommandLine command, StringBuilder page) {
        CommandLine.Model.CommandSpec spec = command.getCommandSpec();
        List<CommandLine> children =
                command.getSubcommands().values().stream().distinct().toList();
        CommandLine.Help help =
                new CommandLine.Help(spec, CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF));
        // Inherited options are shown once, with the command that declares them. Reflection gives no fixed order.
        String options = help.optionListExcludingGroups(spec.options().stream()
                .filter(option -> !option.inherited() && !option.usageHelp() && !option.hidden())
                .sorted(Comparator.comparing(option -> option.longestName()))
                .toList());
        String arguments = help.parameterList() + options;
        page.append("\n## %s\n\n%s\n"
                .formatted(
                        spec.qualifiedName(),
                        String.join(" ", spec.usageMessage().description())));
        page.append(arguments.isEmpty() ? "" : "\n```\n" + arguments + "```\n");
        children.forEach(child -> describe(child, page));
    }
}
