package io.tarn.internal.catalog;

import io.tarn.catalog.Catalog;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.store.Environment;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Opens the catalog that a set of options describes. */
public final class Catalogs {
    private static final String WAREHOUSE = "warehouse";
    private static final String METASTORE = "metastore";
    private static final String TABLE_DEFAULT = "table-default.";

    private Catalogs() {}

    public static Catalog open(Map<String, String> options, Environment environment) {
        List<String> known = List.of(WAREHOUSE, METASTORE);
        Map<String, String> tableDefaults = new LinkedHashMap<>();
        options.forEach((key, value) -> {
            if (key.startsWith(TABLE_DEFAULT)) {
                tableDefaults.put(key.substring(TABLE_DEFAULT.length()), value);
            } else if (!known.contains(key) && Suggestions.nearest(key, known).isPresent()) {
                throw TarnException.invalidArgument(
                        "There is no catalog option '" + key + "'." + Suggestions.hint(key, known));
            }
        });
        String metastore = options.getOrDefault(METASTORE, "filesystem");
        if (!metastore.equalsIgnoreCase("filesystem")) {
            throw TarnException.unsupported(
                    "Tarn does not support the metastore '" + metastore + "'. Use 'filesystem'.");
        }
        return new FileSystemCatalog(warehouse(options.getOrDefault(WAREHOUSE, "")), tableDefaults, environment);
    }

    private static Location warehouse(String spelled) {
        if (spelled.isBlank()) {
            throw TarnException.invalidArgument("A catalog needs the option 'warehouse': the directory of its tables.");
        }
        int schemeEnd = spelled.indexOf("://");
        if (schemeEnd > 0 && !spelled.startsWith("file:")) {
            // The rest of a URI may hold a password.
            throw TarnException.unsupported("Tarn does not support " + spelled.substring(0, schemeEnd)
                    + ":// warehouses. Use a directory on a local disk.");
        }
        boolean isAbsolute = spelled.startsWith("/") || spelled.startsWith("file:");
        Location location =
                isAbsolute ? new Location(spelled) : Location.of(Path.of("")).child(spelled);
        return Location.of(LocalStorage.pathOf(location));
    }
}
