package io.tarn.internal.pvfs;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.FileStatus;
import io.tarn.storage.InputFile;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A place in a directory tree on storage. It gives an object store the habits of a file system: a name is a file or a directory, and a
 * directory outlives its last file.
 *
 * @param root the top of the tree, which always counts as existing
 * @param label the path that the user knows
 * @param confirmation fails if the tree is no longer the one that the label means
 */
record StorageNode(Storage storage, Location root, Location location, String label, Consumer<Freshness> confirmation)
        implements Node {
    @Override
    public String name() {
        return label.substring(label.lastIndexOf('/') + 1);
    }

    @Override
    public StorageNode child(String name) {
        return new StorageNode(
                storage,
                root,
                location.child(PvfsPath.checkName(name)),
                new Location(label).child(name).path(),
                confirmation);
    }

    @Override
    public Optional<Entry> status() {
        if (location.equals(root) && !storage.renamesAtomically(root)) {
            // An object store has nothing to add, and vended credentials may not let it answer.
            return Optional.of(Entry.directory(name()));
        }
        return storage.status(location)
                .map(status -> entry(name(), status))
                .or(() -> location.equals(root) ? Optional.of(Entry.directory(name())) : Optional.empty());
    }

    private static Entry entry(String name, FileStatus status) {
        return new Entry(
                name, status.directory(), status.directory() ? 0 : status.sizeBytes(), status.modifiedMillis());
    }

    @Override
    public Entry existing() {
        return status().orElseThrow(() -> TarnException.notFound("There is no file or directory " + label + "."));
    }

    @Override
    public List<Entry> children() {
        return entries(Storage.Reach.ONE_LEVEL);
    }

    /** In order of name, which for an entry further down is its relative path. */
    List<Entry> entries(Storage.Reach reach) {
        int start = location.child("x").path().length() - 1;
        return browse(reach).stream()
                .map(status -> entry(nameOf(status.location(), start, reach), status))
                .sorted(Comparator.comparing(Entry::name))
                .toList();
    }

    private List<FileStatus> browse(Storage.Reach reach) {
        try (Stream<FileStatus> entries = storage.browse(location, "", reach)) {
            return entries.toList();
        }
    }

    /** A key in an object store may be anything, such as {@code ../x}. */
    private String nameOf(Location child, int start, Storage.Reach reach) {
        String name = child.path().substring(start);
        try {
            (reach == Storage.Reach.ONE_LEVEL ? List.of(name) : List.of(name.split("/", -1)))
                    .forEach(PvfsPath::checkName);
            return name;
        } catch (TarnException e) {
            throw new TarnException(
                    ErrorCode.UNSUPPORTED,
                    "Cannot list " + label + ": no path can name " + child + ". Rename it with the store's own tools.",
                    e);
        }
    }

    @Override
    public InputFile open() {
        // The local disk would open a directory, or a pipe that seems to be empty.
        if (location.isLocal() && !Files.isRegularFile(LocalStorage.pathOf(location))) {
            throw noFile();
        }
        try {
            return storage.open(location);
        } catch (TarnException e) {
            throw e.code() == ErrorCode.NOT_FOUND ? noFile() : e;
        }
    }

    private TarnException noFile() {
        return TarnException.notFound("Cannot open " + label + ": it is "
                + (existing().directory() ? "a directory." : "not a regular file."));
    }

    @Override
    public OutputFile create(IfExists ifExists, Visibility visibility) {
        Optional<Entry> old = status();
        if (old.isPresent()
                && (ifExists == IfExists.FAIL
                        || old.get().directory()
                        || (location.isLocal() && !Files.isRegularFile(LocalStorage.pathOf(location))))) {
            throw taken(old.get());
        }
        // An object shows only once it is complete.
        boolean isStaged =
                old.isPresent() || (visibility == Visibility.WHEN_COMPLETE && storage.renamesAtomically(location));
        Freshness freshness = old.isPresent() ? Freshness.CURRENT : Freshness.JUST_SEEN;
        try {
            OutputFile file = storage.create(
                    isStaged ? location.parent().child(".pvfs-" + UUID.randomUUID() + ".tmp") : location);
            if (old.isPresent() && location.isLocal()) {
                passPermissionsTo(file.location());
            }
            return new NewFile(storage, file, location, () -> confirmation.accept(freshness));
        } catch (TarnException e) {
            checkParents();
            throw e;
        }
    }

    /**
     * Creates a file without first looking at its name, or leaves that to {@link #create}. The local disk itself refuses a name that is
     * taken, also by a link.
     */
    Optional<OutputFile> tryToAdd(Visibility visibility) {
        if (visibility != Visibility.EARLY || !location.isLocal()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new NewFile(
                    storage, storage.create(location), location, () -> confirmation.accept(Freshness.JUST_SEEN)));
        } catch (TarnException e) {
            return Optional.empty();
        }
    }

    /** Overwriting a private file must not publish it. */
    private void passPermissionsTo(Location successor) {
        try {
            Files.setPosixFilePermissions(
                    LocalStorage.pathOf(successor), Files.getPosixFilePermissions(LocalStorage.pathOf(location)));
        } catch (IOException | UnsupportedOperationException e) {
            // The file has just gone, or the disk keeps no permissions.
        }
    }

    private TarnException taken(Entry entry) {
        return new TarnException(
                ErrorCode.ALREADY_EXISTS,
                "The " + (entry.directory() ? "directory " : "file ") + label + " already exists.");
    }

    private void checkParents() {
        for (Location above = location.parent();
                above.path().length() > root.path().length();
                above = above.parent()) {
            Optional<FileStatus> status = storage.status(above);
            if (status.isPresent()) {
                if (status.get().directory()) {
                    return;
                }
                throw new TarnException(
                        ErrorCode.ALREADY_EXISTS,
                        "Cannot create " + label + ": '" + above.name() + "' is a file, not a directory.");
            }
        }
    }

    @Override
    public void createDirectory() {
        Optional<Entry> old = status();
        if (old.isEmpty()) {
            checkParents();
            storage.createDirectory(location);
        } else if (!old.get().directory()) {
            throw taken(old.get());
        }
    }

    /** Returns false if there was nothing. */
    boolean delete(VirtualNode.Depth depth) {
        Optional<Entry> old = status();
        if (old.isEmpty()) {
            return false;
        }
        if (old.get().directory() && depth == VirtualNode.Depth.RECURSIVE) {
            storage.deleteDirectory(location);
            return true;
        }
        if (old.get().directory()) {
            checkEmpty();
        }
        storage.delete(location);
        keepParent();
        return true;
    }

    void checkEmpty() {
        try (Stream<FileStatus> entries = storage.browse(location, "", Storage.Reach.ONE_LEVEL)) {
            if (entries.findAny().isPresent()) {
                throw TarnException.invalidArgument(
                        "Cannot delete " + label + ": it is not empty. Delete it recursively.");
            }
        }
    }

    /** Deletes all that a directory holds. */
    void empty() {
        List<FileStatus> entries = browse(Storage.Reach.ONE_LEVEL);
        storage.deleteAll(entries.stream()
                .filter(entry -> !entry.directory())
                .map(FileStatus::location)
                .toList());
        entries.stream().filter(FileStatus::directory).forEach(entry -> storage.deleteDirectory(entry.location()));
    }

    /** To a free name in the same tree, and not below this one. */
    void moveTo(StorageNode target) {
        boolean isDirectory = existing().directory();
        target.status().ifPresent(old -> {
            throw target.taken(old);
        });
        if (!target.location.parent().equals(location.parent())) {
            target.checkParents();
        }
        if (isDirectory) {
            storage.createDirectory(target.location.parent());
            storage.renameDirectory(location, target.location);
        } else {
            storage.moveFile(location, target.location);
            keepParent();
        }
    }

    private void keepParent() {
        if (!location.parent().equals(root) && !storage.renamesAtomically(location)) {
            storage.createDirectory(location.parent());
        }
    }

    @Override
    public String toString() {
        return label;
    }
}
