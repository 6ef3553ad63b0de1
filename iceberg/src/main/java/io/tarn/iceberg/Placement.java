package io.tarn.iceberg;

import io.tarn.internal.iceberg.RealPaths;
import io.tarn.storage.DelegatingStorage;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.util.Optional;

/** Gives an adopted file a name of its own in the new table: by a hard link where it can, else by a copy. */
record Placement(Storage source, Storage target) {
    MigrationReport.Action place(Location file, Location name) {
        if (file.isLocal() && name.isLocal() && source.link(file, name)) {
            return MigrationReport.Action.LINK;
        }
        // One store copies within itself, also where the two spell its scheme differently.
        boolean onS3 = file.scheme().startsWith("s3") && name.scheme().startsWith("s3");
        Location from = onS3 && source == target
                ? new Location(
                        name.scheme() + file.path().substring(file.scheme().length()))
                : file;
        new DelegatingStorage() {
            @Override
            protected Storage of(Location location) {
                return location.equals(name) ? target : source;
            }
        }.copy(from, name);
        return MigrationReport.Action.COPY;
    }

    /** Whether a file could be linked into a directory, which need not exist yet. */
    static boolean canLink(Location file, Location directory) {
        return file.isLocal() && directory.isLocal() && storeOf(file).equals(storeOf(directory));
    }

    private static Optional<FileStore> storeOf(Location location) {
        try {
            return Optional.of(Files.getFileStore(RealPaths.existingPart(LocalStorage.pathOf(location))));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
