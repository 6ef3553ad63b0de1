package io.tarn.storage;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** The place of a file or directory: an absolute local path or a URI. Names in it are literal, never URL-encoded. */
public record Location(String path) implements Serializable {
    public static final String LOCAL_SCHEME = "file";

    /** Apart, so that no local path compiles it. A secret key may hold slashes; digits after the colon are a port. */
    private static final class Password {
        static final Pattern IN_URI = Pattern.compile("^([^:/]+://)[^:/\\[]*:(?!\\d*(/|$)).*@");
    }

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

    /** A URI as it is, an absolute path on this location's storage, or else a path below this location. */
    public Location resolve(String other) {
        if (other.contains(":/")) {
            return new Location(other);
        }
        if (!other.startsWith("/")) {
            return child(other);
        }
        if (isLocal()) {
            return new Location(other);
        }
        int colon = path.indexOf(':');
        int root = path.indexOf('/', path.startsWith("://", colon) ? colon + "://".length() : colon);
        return new Location((root < 0 ? path : path.substring(0, root)) + other);
    }

    public Location parent() {
        return new Location(path.substring(0, Math.max(1, path.lastIndexOf('/'))));
    }

    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The URI scheme in lower case, which is {@code file} for a plain path. */
    public String scheme() {
        int slash = path.indexOf('/');
        int colon = path.indexOf(':');
        return colon > 0 && (slash < 0 || colon < slash)
                ? path.substring(0, colon).toLowerCase(Locale.ROOT)
                : LOCAL_SCHEME;
    }

    /** Whether it is on this machine's own file system. */
    public boolean isLocal() {
        return scheme().equals(LOCAL_SCHEME);
    }

    /** With a scheme, also if it is local. */
    public String uri() {
        return path.startsWith("/") ? "file://" + path : path;
    }

    /** Without a scheme if it is local, and else as it is. */
    public String plainPath() {
        return path.startsWith("file:")
                ? path.substring(path.startsWith("file:///") ? "file://".length() : "file:".length())
                : path;
    }

    /** Whether another location is this one or lies below it, as the two are spelled. */
    public boolean contains(Location other) {
        return other.path.equals(path) || other.path.startsWith(path.endsWith("/") ? path : path + "/");
    }

    /** The path with its scheme, for a program that would put a plain path on another file system. */
    public String qualified() {
        return path.startsWith("/") ? LOCAL_SCHEME + ":" + path : path;
    }

    boolean hasPassword() {
        return path.indexOf('@') >= 0 && Password.IN_URI.matcher(path).find();
    }

    /** The path for messages, without any password. */
    @Override
    public String toString() {
        return hasPassword() ? Password.IN_URI.matcher(path).replaceFirst("$1***@") : path;
    }
}
