package io.tarn.storage;

import io.tarn.error.TarnException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A file system or object store. Thread-safe. Failures are {@link io.tarn.error.TarnException}s that name the file;
 * a missing one has the code {@code NOT_FOUND}. Whatever writes a file creates its missing directories.
 *
 * <p>On an object store a directory is a prefix of names. It exists while a file lies below it, or if {@link
 * #createDirectory} made it, or once a directory in it was moved or deleted.
 */
public interface Storage extends AutoCloseable {
    /** How long after its question a {@link #deleteAllIf} may take effect. */
    Duration DELETION_WINDOW = Duration.ofSeconds(6);

    InputFile open(Location file);

    /** The whole content of a small file, or nothing if it does not exist. */
    Optional<byte[]> readIfExists(Location file);

    /** The whole content of a small file. */
    default byte[] read(Location file) {
        return readIfExists(file).orElseThrow(() -> TarnException.notFound("The file " + file + " does not exist."));
    }

    /** Starts a file under a name that nobody else uses. */
    OutputFile create(Location file);

    /** Copies a file to a name that nobody else uses, within the store if it can. On an object store no part appears. */
    default void copy(Location from, Location to) {
        try (InputFile input = open(from)) {
            long size = input.sizeBytes();
            byte[] buffer = new byte[(int) Math.min(size, 4 << 20)];
            // It is not closed after a failure, since that would make a part of the file appear.
            OutputFile output = create(to);
            for (long at = 0; at < size; at += buffer.length) {
                int length = (int) Math.min(buffer.length, size - at);
                input.read(at, buffer, 0, length);
                output.write(buffer, 0, length);
            }
            output.close();
        }
    }

    /**
     * Gives a file a second name that nobody else uses. Either name can be deleted without harm to the other. The new
     * one survives a power cut only after its directory's {@link #sync}.
     *
     * @return false if the storage cannot do that for these two places
     */
    default boolean link(Location file, Location name) {
        return false;
    }

    /** Makes closed files, and their names below {@code root}, survive a power cut. */
    void sync(Location root, Collection<Location> files);

    /**
     * Creates a file unless it exists, in one durable step: of any number of racing processes one succeeds, and no
     * reader sees a part. After an exception the file may or may not exist. Where {@link #createsAtomically} is false,
     * this looks and then writes, and only a lock keeps racers apart.
     *
     * @return false if the file existed
     */
    boolean createExclusively(Location file, byte[] content);

    /**
     * Whether {@link #createExclusively} lets only one racer win in a directory. Finding out may write a scratch file
     * there, so ask only before writing. The answer is remembered.
     */
    boolean createsAtomically(Location directory);

    /** Creates or replaces a small file, in one step wherever the storage can. The change may be lost in a power cut. */
    void replace(Location file, byte[] content);

    boolean exists(Location location);

    /** The same for a location that is no directory. An object store answers this with fewer requests. */
    default boolean fileExists(Location file) {
        return exists(file);
    }

    /** What lies at a location, if anything. */
    default Optional<FileStatus> status(Location location) {
        try (Stream<FileStatus> siblings = browse(location.parent(), location.name(), Reach.ONE_LEVEL)) {
            return siblings.filter(entry -> entry.location().equals(location)).findFirst();
        }
    }

    /** A directory's entries in no order; none if it does not exist. */
    List<FileStatus> list(Location directory);

    /** Passes on every file below a directory, at any depth and in no order, without holding them all. */
    default void forEachFile(Location directory, Consumer<FileStatus> action) {
        for (FileStatus entry : list(directory)) {
            if (entry.directory()) {
                forEachFile(entry.location(), action);
            } else {
                action.accept(entry);
            }
        }
    }

    /** How far {@link #browse} looks. */
    enum Reach {
        ONE_LEVEL,
        /** A store with flat keys may give all files below a directory in its place, which takes fewer requests. */
        ANY_DEPTH
    }

    /** Like {@link #list}, for the entries whose names start with a prefix, and without holding them all. The caller closes it. */
    default Stream<FileStatus> browse(Location directory, String namePrefix, Reach reach) {
        return list(directory).stream().filter(entry -> entry.location().name().startsWith(namePrefix));
    }

    /**
     * Gives a file another name, under which it appears whole and replaces any file. After an exception it has either name,
     * or on an object store both. The change survives a power cut only after {@link #sync}.
     */
    void moveFile(Location from, Location to);

    /** Creates a directory with its parents, durably. Returns false if it existed. */
    boolean createDirectory(Location directory);

    /**
     * Moves a directory to a name that is free. Where {@link #renamesAtomically} is false, all files are copied and
     * then all are deleted, so a failure can leave a part of either side.
     */
    void renameDirectory(Location from, Location to);

    /** Whether {@link #renameDirectory} is one step at a location. */
    boolean renamesAtomically(Location location);

    /** Whether calls at a location mostly wait for another machine, so that it pays to make many at once. */
    default boolean callsWait(Location location) {
        return true;
    }

    /** Deletes a file or an empty directory, if it exists. A directory with files stays, with an error or without. */
    void delete(Location file);

    /** Deletes the files that exist and can be deleted, in no order, and then reports the first that could not. */
    default void deleteAll(Collection<Location> files) {
        Deletions.oneByOne(this, List.copyOf(files));
    }

    /**
     * Asks once, and then deletes up to 1,000 files of one table. A store that can refuse a late request deletes nothing
     * after {@link #DELETION_WINDOW}, however long this process or the network stalls.
     *
     * @return false if the files are not wanted gone, or the time ran out
     */
    default boolean deleteAllIf(List<Location> files, BooleanSupplier isWanted) {
        boolean deletes = isWanted.getAsBoolean();
        if (deletes) {
            deleteAll(files);
        }
        return deletes;
    }

    /** Deletes a directory and all below it, if it exists. Links are removed, never followed. */
    void deleteDirectory(Location directory);

    /** Lets open files go on with the credentials in newer catalog options, where the storage can. Other options are ignored. */
    default void renewCredentials(Map<String, String> catalogOptions) {}

    /** Lets go of connections. */
    @Override
    default void close() {}
}
