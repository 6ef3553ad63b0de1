package io.tarn.operation;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.FileStatus;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A file that a user's name, folder or pattern stands for.
 *
 * @param name what messages call it
 * @param folders the folders between the one that was named and the file
 */
record FoundFile(String name, Location location, List<String> folders) {
    private static final String WILDCARDS = "*?[{";

    static Location locationOf(String name) {
        return name.contains(":/")
                ? new Location(name)
                : new Location(Path.of(name).toAbsolutePath().toString());
    }

    /** In the order of their names. In a folder or by a pattern, hidden and empty files are passed over. */
    static List<FoundFile> expand(Storage storage, String given) {
        Location location = locationOf(given);
        String shown = new Location(given).toString();
        if (location.isLocal()
                ? Files.exists(LocalStorage.pathOf(location)) && !Files.isDirectory(LocalStorage.pathOf(location))
                : storage.fileExists(location)) {
            return List.of(new FoundFile(shown, location, List.of()));
        }
        int wildcard = IntStream.range(0, given.length())
                .filter(i -> WILDCARDS.indexOf(given.charAt(i)) >= 0)
                .findFirst()
                .orElse(-1);
        List<FoundFile> found;
        if (storage.exists(location)) {
            found = below(storage, given.endsWith("/") ? given : given + "/", "**");
        } else if (wildcard >= 0) {
            int rootLength = given.lastIndexOf('/', wildcard) + 1;
            found = below(storage, given.substring(0, rootLength), given.substring(rootLength));
        } else {
            throw TarnException.notFound("Cannot load " + shown + ": no such file.");
        }
        if (found.isEmpty()) {
            throw TarnException.notFound("Cannot load " + shown + ": it holds or matches no file.");
        }
        return found;
    }

    private static List<FoundFile> below(Storage storage, String root, String pattern) {
        PathMatcher matcher;
        try {
            // As in a shell, the folders of **/ may be none.
            matcher = FileSystems.getDefault().getPathMatcher("glob:" + pattern.replace("**/", "{,**/}"));
        } catch (IllegalArgumentException e) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot load " + pattern + ": there is no such file, and it is no valid pattern.",
                    e);
        }
        int depth = pattern.contains("**")
                ? Integer.MAX_VALUE
                : (int) pattern.chars().filter(c -> c == '/').count();
        List<FoundFile> found = new ArrayList<>();
        walk(storage, locationOf(root.isEmpty() ? "." : root), List.of(), depth, (file, folders) -> {
            String relative =
                    Stream.concat(folders.stream(), Stream.of(file.name())).collect(Collectors.joining("/"));
            if (matcher.matches(Path.of(relative))) {
                found.add(new FoundFile(new Location(root + relative).toString(), file, folders));
            }
        });
        found.sort(Comparator.comparing(FoundFile::name));
        return found;
    }

    private static void walk(
            Storage storage,
            Location folder,
            List<String> folders,
            int depth,
            BiConsumer<Location, List<String>> files) {
        for (FileStatus entry : storage.list(folder)) {
            String name = entry.location().name();
            if (name.equals("_delta_log") || name.equals(".hoodie")) {
                throw TarnException.unsupported("Cannot load " + folder
                        + ": it is a table whose files include old and deleted rows. Export it first.");
            }
            boolean hidden = name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
            if (!hidden && entry.directory() && folders.size() < depth) {
                walk(
                        storage,
                        entry.location(),
                        Stream.concat(folders.stream(), Stream.of(name)).toList(),
                        depth,
                        files);
            } else if (!hidden && !entry.directory() && entry.sizeBytes() > 0) {
                files.accept(entry.location(), folders);
            }
        }
    }
}
