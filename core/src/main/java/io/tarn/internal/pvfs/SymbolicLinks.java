package io.tarn.internal.pvfs;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a path on the local disk within its table, where no credentials would. */
final class SymbolicLinks {
    private SymbolicLinks() {}

    /** Refuses a path if one of its first {@code count} names below the table is a link to anything but a place in the table. */
    static void checkInside(Location table, PvfsPath path, int count) {
        if (count <= 0 || !table.isLocal()) {
            return;
        }
        Location reached = table;
        for (String name : path.fileNames().subList(0, count)) {
            reached = reached.child(name);
            Path local = LocalStorage.pathOf(reached);
            if (Files.isSymbolicLink(local) && !leadsInto(local, LocalStorage.pathOf(table))) {
                throw new TarnException(
                        ErrorCode.ACCESS_DENIED,
                        "Cannot reach " + path + ": '" + name
                                + "' is a symbolic link that leads out of the table, or nowhere. Replace it with a copy or a hard link.");
            }
        }
    }

    private static boolean leadsInto(Path link, Path directory) {
        try {
            return link.toRealPath().startsWith(directory.toRealPath());
        } catch (IOException e) {
            return false;
        }
    }
}
