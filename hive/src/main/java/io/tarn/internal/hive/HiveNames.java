package io.tarn.internal.hive;

import io.tarn.error.TarnException;
import io.tarn.storage.Location;
import java.util.Locale;
import java.util.regex.Pattern;

/** Names and locations as a metastore takes them. */
final class HiveNames {
    /** What Hive 2.3 and 3.1 both allow. The metastore reads other characters as patterns, catalogs or even SQL. */
    private static final Pattern VALID = Pattern.compile("\\w{1,128}");

    private HiveNames() {}

    static boolean isValid(String name) {
        return VALID.matcher(name).matches();
    }

    static void check(String kind, String name) {
        if (!isValid(name)) {
            throw TarnException.invalidArgument("Cannot use the " + kind + " name '" + name
                    + "': Hive allows up to 128 ASCII letters, digits and underscores. Choose another.");
        }
    }

    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** Whether two locations are equal, but for an authority that the metastore fills in. */
    static boolean isSame(Location a, Location b) {
        return a.equals(b) || a.equals(withoutAuthority(b)) || b.equals(withoutAuthority(a));
    }

    static boolean isBelow(Location location, Location directory) {
        return withoutAuthority(location)
                .path()
                .startsWith(withoutAuthority(directory).path().replaceFirst("/?$", "/"));
    }

    /** The scheme and authority. */
    static String fileSystem(Location location) {
        return location.path().replaceFirst("(?s)^([^/]*(//[^/]*)?).*", "$1");
    }

    private static Location withoutAuthority(Location location) {
        return new Location(location.path().replaceFirst("://[^/]*", "://"));
    }
}
