package io.tarn.cli;

import io.tarn.internal.pvfs.Pvfs;
import io.tarn.internal.pvfs.PvfsPath;
import io.tarn.internal.pvfs.VirtualNode;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.ScopeType;

/** The parent of the commands for files by table name. */
@Command(
        name = "fs",
        synopsisSubcommandLabel = "COMMAND",
        description = "Lists, copies and deletes a REST catalog's files: pvfs://CATALOG/DB/TABLE/FILE.",
        footer = "%nThe server and its token are found as for tarn admin.")
final class FsCommand {
    @ParentCommand
    private TarnCommand tarn;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "A local server's directory. Default: ./" + ServeCommand.DEFAULT_DATA + ".")
    private @Nullable Path data;

    /** Reading their annotations would slow the start of every other command. */
    static void addSubcommands(CommandLine fs) {
        Stream.of(
                        FsReads.Listing.class,
                        FsReads.Printing.class,
                        FsCopy.class,
                        FsChanges.Moving.class,
                        FsChanges.Removing.class,
                        FsChanges.Making.class)
                .forEach(fs::addSubcommand);
    }

    Console console() {
        return tarn.console();
    }

    Pvfs open() {
        return new Pvfs(ServerOptions.of(tarn, data));
    }

    /** Acts on each path in turn, once all are known to be well-formed. */
    void forEach(List<String> paths, Consumer<VirtualNode> action) {
        List<PvfsPath> parsed = paths.stream().map(PvfsPath::parse).toList();
        try (Pvfs pvfs = open()) {
            parsed.forEach(path -> action.accept(pvfs.node(path)));
        }
    }
}
