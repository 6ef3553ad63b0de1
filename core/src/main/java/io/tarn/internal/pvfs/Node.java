package io.tarn.internal.pvfs;

import io.tarn.storage.InputFile;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A place that may hold a file or a directory. It prints as its path. */
public interface Node {
    /** A file or directory. A time that nobody keeps is 0. */
    record Entry(String name, boolean directory, long sizeBytes, long modifiedMillis) {
        static Entry directory(String name) {
            return new Entry(name, true, 0, 0);
        }
    }

    /** What becomes of a file that has a new file's name. A replaced one stays until the new one is complete. */
    enum IfExists {
        FAIL,
        REPLACE
    }

    /** When a file under a free name may be seen. */
    enum Visibility {
        EARLY,
        WHEN_COMPLETE
    }

    /** A place on the local disk. */
    static Node local(Path path) {
        Location location = Location.of(path);
        return new StorageNode(new LocalStorage(), new Location("/"), location, location.path(), freshness -> {});
    }

    String name();

    Node child(String name);

    Optional<Entry> status();

    /** The status of something that must exist. */
    Entry existing();

    /** In order of name. A file has none, and neither has a missing directory within a table. */
    List<Entry> children();

    InputFile open();

    /** Starts a file, with any missing directories. One that is abandoned, or fails, leaves nothing. */
    OutputFile create(IfExists ifExists, Visibility visibility);

    /** With its parents. It may exist. */
    void createDirectory();
}
