package io.tarn.server.catalog;

import io.tarn.error.TarnException;
import io.tarn.storage.Location;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A catalog as an administrator defines it.
 *
 * @param options for its storage, such as {@code s3.endpoint}, and {@code table-default.KEY}
 * @param externalLocations the directories below which tables and partitions may have locations of their own
 */
public record CatalogSettings(
        String name, Location warehouse, Map<String, String> options, List<Location> externalLocations) {
    private static final Pattern SECRET_KEY = Pattern.compile("(?i)secret|password|token|credential|key");

    public CatalogSettings {
        // The name is a segment of every path, and the host of a pvfs:// address.
        if (!name.matches("[A-Za-z0-9][A-Za-z0-9_-]{0,62}")) {
            throw TarnException.invalidArgument(
                    "A catalog's name takes 1 to 63 letters, digits, hyphens and underscores.");
        }
        options = Map.copyOf(options);
        externalLocations = List.copyOf(externalLocations);
    }

    /** The options, fit to be shown. */
    public Map<String, String> optionsWithoutSecrets() {
        Map<String, String> shown = new TreeMap<>(options);
        shown.replaceAll((key, value) -> SECRET_KEY.matcher(key).find() ? "***" : value);
        return shown;
    }

    @Override
    public String toString() {
        return name;
    }
}
