package io.tarn.cli;

import io.tarn.error.TarnException;
import io.tarn.internal.pvfs.Copy;
import io.tarn.internal.pvfs.Node;
import io.tarn.internal.pvfs.Pvfs;
import io.tarn.internal.pvfs.PvfsPath;
import io.tarn.internal.words.Amounts;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "cp",
        customSynopsis = "tarn fs cp [-r] [--overwrite] FROM... TO",
        description = "Copies files between tables and the local disk.")
final class FsCopy implements Runnable {
    @ParentCommand
    private FsCommand fs;

    @Parameters(
            paramLabel = "PATH",
            arity = "2..*",
            description =
                    "Local, or pvfs://. If the last is a directory or ends in a slash, the others go into it. DIR/. means the content of DIR.")
    private List<String> paths;

    @Option(
            names = {"-r", "-R", "--recursive"},
            description = "Copies directories.")
    private boolean isRecursive;

    @Option(names = "--overwrite", description = "Replaces files that exist.")
    private boolean overwrites;

    @Override
    public void run() {
        Job.run(fs.console(), progress -> {
            try (Pvfs pvfs = fs.open()) {
                Copy copy = Copy.plan(targets(pvfs), overwrites ? Node.IfExists.REPLACE : Node.IfExists.FAIL);
                copy.run(progress);
                return "Copied " + Amounts.count(copy.fileCount(), "file") + " of " + Amounts.size(copy.sizeBytes());
            }
        });
    }

    private Map<Node, Node> targets(Pvfs pvfs) {
        List<String> sources = paths.subList(0, paths.size() - 1);
        String last = paths.get(sources.size());
        Node destination = node(pvfs, last);
        boolean isInto = sources.size() > 1
                || last.endsWith("/")
                || destination.status().filter(Node.Entry::directory).isPresent();
        Map<Node, Node> targets = new LinkedHashMap<>();
        for (String text : sources) {
            Node source = node(pvfs, text);
            if (source.existing().directory() && !isRecursive) {
                throw TarnException.invalidArgument(source + " is a directory. Copy it with -r.");
            }
            targets.put(
                    source,
                    isInto && !text.matches("(?s)(.*/)?\\./*") ? destination.child(source.name()) : destination);
        }
        return targets;
    }

    private static Node node(Pvfs pvfs, String text) {
        if (PvfsPath.isMeant(text)) {
            return pvfs.node(PvfsPath.parse(text));
        }
        if (text.isEmpty() || text.matches("(?s)[a-zA-Z][\\w+.-]+:/.*")) {
            throw TarnException.invalidArgument(
                    "tarn fs cp takes local paths, and paths such as pvfs://catalog/database/table/file.");
        }
        return Node.local(Path.of(text));
    }
}
