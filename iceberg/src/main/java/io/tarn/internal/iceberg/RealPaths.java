package io.tarn.internal.iceberg;

import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compares directories, which need not exist, by where they really lie: through symbolic links and S3's schemes. */
public final class RealPaths {
    private RealPaths() {}

    /** Whether deleting either directory would reach into the other. */
    public static boolean overlap(Location a, Location b) {
        return isWithin(a, b) || isWithin(b, a);
    }

    /** A directory is within itself. */
    static boolean isWithin(Location inner, Location outer) {
        return plain(inner).startsWith(plain(outer));
    }

    private static String plain(Location directory) {
        if (!directory.isLocal()) {
            return directory.path().replaceFirst("^s3[an]:", "s3:") + "/";
        }
        Path path = LocalStorage.pathOf(directory);
        Path existing = existingPart(path);
        try {
            return existing.toRealPath().resolve(existing.relativize(path)) + "/";
        } catch (IOException e) {
            return path + "/";
        }
    }

    public static Path existingPart(Path path) {
        Path parent = path.getParent();
        return parent == null || Files.exists(path) ? path : existingPart(parent);
    }
}
