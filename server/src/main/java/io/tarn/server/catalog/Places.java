package io.tarn.server.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.server.database.Query;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares locations. What cannot be proved to lie inside a directory does not. */
public final class Places {
    private static final Pattern WITH_SCHEME = Pattern.compile("(?s)[a-zA-Z][\\w+.-]*:/.*");

    private Places() {}

    /** One spelling for each place, with local links followed. Only {@code s3a} stays apart from {@code s3}, since Hadoop serves no other. */
    public static Location canonical(String spelled) {
        if (!spelled.startsWith("/") && !WITH_SCHEME.matcher(spelled).matches()) {
            throw TarnException.invalidArgument("A location must be an absolute path or a URI.");
        }
        Location location = CatalogOptions.location(spelled);
        if (!isPlain(location)) {
            throw TarnException.invalidArgument(
                    "A location must have no empty, '.' or '..' part, and no backslash or control character.");
        }
        return location.scheme().equals(Location.LOCAL_SCHEME)
                ? Location.of(realPath(LocalStorage.pathOf(location)))
                : new Location(location.scheme()
                        + location.path().substring(location.scheme().length()));
    }

    private static Path realPath(Path path) {
        Path parent = path.getParent();
        try {
            return parent == null || Files.exists(path)
                    ? path.toRealPath()
                    : realPath(parent).resolve(path.getFileName());
        } catch (IOException e) {
            throw TarnException.invalidArgument("Cannot reach " + path + ". Check its permissions.");
        }
    }

    /** Whether a location is a directory or lies below it. */
    static boolean contains(Location directory, Location location) {
        String top = comparable(directory);
        String path = comparable(location);
        return isPlain(location) && (path.equals(top) || path.startsWith(top.endsWith("/") ? top : top + "/"));
    }

    static boolean overlap(Location a, Location b) {
        return contains(a, b) || contains(b, a);
    }

    /** Limits a query to the rows whose {@code location} is, holds, or lies below a place. */
    static Query overlapping(Query query, Location place) {
        List<String> paths = spellings(place);
        List<String> holders = paths.stream()
                .flatMap(path -> IntStream.rangeClosed(1, path.length())
                        .filter(i -> i == path.length() || path.charAt(i) == '/')
                        .mapToObj(i -> path.substring(0, i)))
                .toList();
        query.add("AND (location IN (?)", holders);
        // '0' is the character after the slash.
        paths.forEach(path -> query.add("OR (location > ? AND location < ?)", path + "/", path + "0"));
        return query.add(")");
    }

    static List<String> spellings(Location place) {
        return isOnS3(place)
                ? List.of(comparable(place), "s3a" + comparable(place).substring("s3".length()))
                : List.of(place.path());
    }

    static boolean isOnS3(Location location) {
        return comparable(location).startsWith("s3://");
    }

    private static boolean isPlain(Location location) {
        String path = comparable(location);
        int scheme = path.indexOf("://");
        String below = (scheme < 0 ? path : path.substring(scheme + 2)) + "/";
        return !below.contains("//")
                && !below.contains("/./")
                && !below.contains("/../")
                && below.chars().noneMatch(c -> c == '\\' || Character.isISOControl(c));
    }

    private static String comparable(Location location) {
        String path = location.plainPath();
        return path.startsWith("s3a://") ? "s3" + path.substring("s3a".length()) : path;
    }
}
