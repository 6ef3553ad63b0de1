package io.tarn.storage;

import java.io.Serializable;
import java.nio.file.Path;

/** The place of a file or directory: an absolute local path or a URI. Names in it are literal, never URL-encoded. */
public record Location(String path) implements Serializable {
    public Location {
        while (path.length() > 1 && path.endsWith("/")) {
            path = path.substring(0, path.length() - 1);
        }
    }

    public static Location of(Path local) {
        return new Location(local.toAbsolutePath().normalize().toString());
    }

    public Location child(String relativePath) {
        return new Location(path.endsWith("/") ? path + relativePath : path + "/" + relativePath);
    }

    public Location parent() {
        return new Location(path.substring(0, Math.max(1, path.lastIndexOf('/'))));
    }

    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    @Override
    public String toString() {
        return path;
    }
}
