package io.tarn.storage;

import io.tarn.error.TarnException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A file system or object store. Thread-safe. Failures are {@link io.tarn.error.TarnException}s that name the file;
 * a missing one has the code {@code NOT_FOUND}. Whatever writes a file creates its missing directories.
 */
public interface Storage {
    InputFile open(Location file);

    /** The whole content of a small file, or nothing if it does not exist. */
    Optional<byte[]> readIfExists(Location file);

    /** The whole content of a small file. */
    default byte[] read(Location file) {
        return readIfExists(file).orElseThrow(() -> TarnException.notFound("The file " + file + " does not exist."));
    }

    /** Starts a file under a name that nobody else uses. */
    OutputFile create(Location file);

    /** Makes closed files, and their names below {@code root}, survive a power cut. */
    void sync(Location root, Collection<Location> files);

    /**
     * Creates a file unless it exists, in one durable step: of any number of racing processes one succeeds, and no
     * reader sees a part. After an exception the file may or may not exist.
     *
     * @return false if the file existed
     */
    boolean createExclusively(Location file, byte[] content);

    /** Creates or replaces a small file in one step. The change may be lost in a power cut. */
    void replace(Location file, byte[] content);

    boolean exists(Location location);

    /** A directory's entries in no order; none if it does not exist. */
    List<FileStatus> list(Location directory);

    /** Creates a directory with its parents, durably. Returns false if it existed. */
    boolean createDirectory(Location directory);

    /** Moves a directory in one step, to a name that is free. */
    void renameDirectory(Location from, Location to);

    /** Deletes a file or an empty directory, if it exists. */
    void delete(Location file);

    /** Deletes a directory and all below it, if it exists. Links are removed, never followed. */
    void deleteDirectory(Location directory);
}
