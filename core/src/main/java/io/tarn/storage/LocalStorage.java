package io.tarn.storage;

import static io.tarn.storage.LocalCalls.attempt;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** The local file system. Exclusive creation is a hard link, since a rename would replace the loser's rival. */
public final class LocalStorage implements Storage {

    /** On a memory file system a sync takes less time than waking a thread. */
    private static final long MIN_WAITING_SYNC_NANOS = 100_000;

    private volatile boolean syncsWait = true;

    @Override
    public InputFile open(Location file) {
        return attempt("open", file, () -> new LocalInput(file, FileChannel.open(pathOf(file))));
    }

    @Override
    public Optional<byte[]> readIfExists(Location file) {
        return attempt("read", file, () -> {
            try {
                return Optional.of(Files.readAllBytes(pathOf(file)));
            } catch (NoSuchFileException e) {
                return Optional.empty();
            }
        });
    }

    @Override
    public OutputFile create(Location file) {
        return attempt("create", file, () -> new LocalOutput(file, createChannel(pathOf(file))));
    }

    @Override
    public boolean link(Location file, Location name) {
        return attempt("link", file, () -> {
            // A second name for a symbolic link would still depend on the first.
            Path existing = Files.isSymbolicLink(pathOf(file)) ? pathOf(file).toRealPath() : pathOf(file);
            try {
                try {
                    Files.createLink(pathOf(name), existing);
                } catch (NoSuchFileException e) {
                    Files.createDirectories(pathOf(name.parent()));
                    Files.createLink(pathOf(name), existing);
                }
                return true;
            } catch (NoSuchFileException | FileAlreadyExistsException e) {
                throw e;
            } catch (FileSystemException | UnsupportedOperationException e) {
                // Another file system, one without links, or another user's file.
                return false;
            }
        });
    }

    @Override
    public void sync(Location root, Collection<Location> files) {
        Path top = pathOf(root);
        Set<Path> paths = new LinkedHashSet<>();
        for (Location file : files) {
            Path path = pathOf(file);
            while (path != null && paths.add(path) && !path.equals(top)) {
                path = path.getParent();
            }
        }
        List<Path> pending = List.copyOf(paths);
        (syncsWait ? Workers.requests() : new Workers(1)).forEach(pending.size(), i -> {
            long startNanos = System.nanoTime();
            attempt("sync", Location.of(pending.get(i)), () -> force(pending.get(i)));
            if (i == 0) {
                syncsWait = System.nanoTime() - startNanos > MIN_WAITING_SYNC_NANOS;
            }
        });
    }

    @Override
    public boolean createExclusively(Location file, byte[] content) {
        Path path = pathOf(file);
        if (!exists(file.parent())) {
            createDirectory(file.parent());
        }
        return viaTemporaryFile(file, content, temporary -> {
            force(temporary);
            try {
                Files.createLink(path, temporary);
            } catch (FileAlreadyExistsException e) {
                return false;
            }
            return force(pathOf(file.parent()));
        });
    }

    @Override
    public boolean createsAtomically(Location directory) {
        return true;
    }

    @Override
    public boolean callsWait(Location location) {
        return false;
    }

    @Override
    public boolean renamesAtomically(Location location) {
        return true;
    }

    @Override
    public void replace(Location file, byte[] content) {
        viaTemporaryFile(
                file, content, temporary -> Files.move(temporary, pathOf(file), StandardCopyOption.ATOMIC_MOVE));
    }

    @Override
    public boolean exists(Location location) {
        return Files.exists(pathOf(location));
    }

    @Override
    public Optional<FileStatus> status(Location location) {
        return attempt("look up", location, () -> {
            try {
                return statusOf(location);
            } catch (FileSystemException e) {
                // A file among its parents has no exception of its own.
                if (Stream.iterate(pathOf(location).getParent(), Objects::nonNull, Path::getParent)
                        .anyMatch(Files::isRegularFile)) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    @Override
    public List<FileStatus> list(Location directory) {
        // Most tables lack most of their directories, and asking is quicker than failing to list one.
        if (!exists(directory)) {
            return List.of();
        }
        return attempt("list", directory, () -> {
            List<FileStatus> entries = new ArrayList<>();
            try (DirectoryStream<Path> children = Files.newDirectoryStream(pathOf(directory))) {
                for (Path child : children) {
                    statusOf(directory.child(String.valueOf(child.getFileName())))
                            .ifPresent(entries::add);
                }
            } catch (NoSuchFileException e) {
                return List.of();
            }
            return entries;
        });
    }

    @Override
    @SuppressWarnings("StreamResourceLeak") // Closing the result closes it.
    public Stream<FileStatus> browse(Location directory, String namePrefix, Reach reach) {
        Stream<Path> children = attempt("list", directory, () -> {
            try {
                return Files.list(pathOf(directory));
            } catch (FileSystemException e) {
                if (e instanceof AccessDeniedException || Files.isDirectory(pathOf(directory))) {
                    throw e;
                }
                return Stream.empty();
            }
        });
        Iterator<Path> rest = children.iterator();
        return Listings.of(() -> attempt("list", directory, () -> {
                    try {
                        return rest.hasNext() ? Optional.of(rest.next()) : Optional.<Path>empty();
                    } catch (UncheckedIOException e) {
                        throw new IOException(e.getMessage(), e);
                    }
                }))
                .map(child -> String.valueOf(child.getFileName()))
                .filter(name -> name.startsWith(namePrefix))
                .flatMap(name -> attempt("list", directory, () -> statusOf(directory.child(name))).stream())
                .onClose(children::close);
    }

    @Override
    public void moveFile(Location from, Location to) {
        attempt("move", from, () -> {
            Files.createDirectories(pathOf(to.parent()));
            return Files.move(pathOf(from), pathOf(to), StandardCopyOption.ATOMIC_MOVE);
        });
    }

    @Override
    public boolean createDirectory(Location directory) {
        if (!exists(directory.parent())) {
            createDirectory(directory.parent());
        }
        return attempt("create", directory, () -> {
            try {
                Files.createDirectory(pathOf(directory));
            } catch (FileAlreadyExistsException e) {
                if (Files.isDirectory(pathOf(directory))) {
                    return false;
                }
                throw e;
            }
            return force(pathOf(directory.parent()));
        });
    }

    @Override
    public void renameDirectory(Location from, Location to) {
        attempt(
                "rename",
                from,
                () -> force(Files.move(pathOf(from), pathOf(to), StandardCopyOption.ATOMIC_MOVE)
                        .resolveSibling(".")));
    }

    @Override
    public void delete(Location file) {
        attempt("delete", file, () -> Files.deleteIfExists(pathOf(file)));
    }

    @Override
    public void deleteDirectory(Location directory) {
        attempt("delete", directory, () -> Files.walkFileTree(pathOf(directory), new TreeRemover()));
    }

    private <T> T viaTemporaryFile(Location file, byte[] content, PathAction<T> finish) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        Location temporary = file.parent().child("." + new UUID(random.nextLong(), random.nextLong()) + ".tmp");
        try {
            try (OutputFile output = create(temporary)) {
                output.write(content);
            }
            return attempt("write", file, () -> finish.apply(pathOf(temporary)));
        } finally {
            // Whether the hidden file goes changes no outcome, so a failure here is not reported.
            pathOf(temporary).toFile().delete();
        }
    }

    private static Optional<FileStatus> statusOf(Location location) throws IOException {
        try {
            BasicFileAttributes attributes = Files.readAttributes(pathOf(location), BasicFileAttributes.class);
            return Optional.of(new FileStatus(
                    location,
                    attributes.isDirectory(),
                    attributes.size(),
                    attributes.lastModifiedTime().toMillis()));
        } catch (NoSuchFileException deletedMeanwhile) {
            return Optional.empty();
        }
    }

    private static FileChannel createChannel(Path path) throws IOException {
        try {
            return FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (NoSuchFileException e) {
            Files.createDirectories(path.getParent());
            return FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        }
    }

    private static boolean force(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
        return true;
    }

    /** The local path of a location, which may be spelled as a {@code file:} URI. */
    public static Path pathOf(Location location) {
        String path = location.plainPath();
        if (!path.startsWith("/") || (path.startsWith("//") && location.path().startsWith("file:"))) {
            throw TarnException.unsupported("Cannot reach " + location + ": only local paths are supported.");
        }
        try {
            return Path.of(path);
        } catch (InvalidPathException e) {
            throw new TarnException(
                    ErrorCode.STORAGE,
                    "Cannot use the path " + location + ": " + e.getReason()
                            + ". For names beyond ASCII, run Java in a UTF-8 locale (LC_ALL=C.UTF-8).",
                    e);
        }
    }

    private interface PathAction<T> {
        T apply(Path path) throws IOException;
    }
}
