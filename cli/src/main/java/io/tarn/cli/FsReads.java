package io.tarn.cli;

import io.tarn.cli.ResultPrinter.Format;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.internal.pvfs.Copy;
import io.tarn.internal.pvfs.Node;
import io.tarn.internal.pvfs.Tree;
import io.tarn.storage.InputFile;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The commands of {@code tarn fs} that change nothing. */
final class FsReads {
    private FsReads() {}

    @Command(name = "ls", description = "Lists a catalog's databases, a database's tables, or a directory's files.")
    static final class Listing implements Runnable {
        @ParentCommand
        private FsCommand fs;

        @Parameters(paramLabel = "PATH", arity = "1..*")
        private List<String> paths;

        @Option(
                names = {"-r", "-R", "--recursive"},
                description = "Lists all that lies below.")
        private boolean isRecursive;

        @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or jsonl.")
        private Format format = Format.TABLE;

        @Override
        public void run() {
            RowType type = RowType.of(
                    Field.of("path", DataTypes.STRING),
                    Field.of("type", DataTypes.STRING),
                    Field.of("bytes", DataTypes.BIGINT),
                    Field.of("modified", DataTypes.timestampLtz(3)));
            BatchBuilder rows = new BatchBuilder(type);
            BiConsumer<Node, Node.Entry> show = (node, entry) -> rows.add(
                    node.toString(),
                    entry.directory() ? "directory" : "file",
                    entry.directory() ? null : entry.sizeBytes(),
                    entry.modifiedMillis() == 0 ? null : Instant.ofEpochMilli(entry.modifiedMillis()));
            fs.forEach(paths, node -> {
                Node.Entry own = node.existing();
                if (!own.directory()) {
                    show.accept(node, own);
                } else if (isRecursive) {
                    Tree.read(node, own).walk(show);
                } else {
                    node.children().forEach(entry -> show.accept(node.child(entry.name()), entry));
                }
            });
            ResultPrinter.print(fs.console(), format, type, BatchReader.of(rows.build()));
        }
    }

    @Command(name = "cat", description = "Writes files to standard output.")
    static final class Printing implements Runnable {
        @ParentCommand
        private FsCommand fs;

        @Parameters(paramLabel = "PATH", arity = "1..*")
        private List<String> paths;

        @Override
        public void run() {
            fs.forEach(paths, node -> {
                try (InputFile file = node.open()) {
                    Copy.read(file, (bytes, length) -> fs.console().out().write(bytes, 0, length));
                }
            });
        }
    }
}
