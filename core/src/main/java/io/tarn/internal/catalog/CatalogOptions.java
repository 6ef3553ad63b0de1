package io.tarn.internal.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import io.tarn.schema.TableSchema;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The catalog options that several metastores share. */
public final class CatalogOptions {
    public static final Option<String> WAREHOUSE =
            Option.text("warehouse", null, "The directory of the tables. For a REST catalog, its name on the server.");
    public static final Option<String> METASTORE =
            Option.text("metastore", "filesystem", "Where names are kept: filesystem, jdbc, hive or rest.");
    public static final Option<String> URI =
            Option.text("uri", null, "The address of the database, Hive Metastore or REST server.");
    public static final Option<Integer> POOL_SIZE =
            Option.integer("client-pool-size", "2", 1, "JDBC and Hive: how many idle connections are kept.");
    public static final Option<Boolean> SYNC_PROPERTIES =
            Option.flag("sync-all-properties", true, "JDBC and Hive: copies each table's options into the metastore.");

    public static final List<Option<?>> OPTIONS = Stream.concat(
                    Stream.of(WAREHOUSE, METASTORE, URI, POOL_SIZE, SYNC_PROPERTIES), LockOptions.OPTIONS.stream())
            .toList();

    private static final Pattern WITH_PASSWORD = Pattern.compile("(?s)[a-zA-Z][\\w+.-]*://[^/]*:[^/]*@.*");

    private CatalogOptions() {}

    public static Location warehouse(Map<String, String> options) {
        String spelled = WAREHOUSE.find(options).orElse("");
        if (spelled.isBlank()) {
            throw TarnException.invalidArgument("A catalog needs the option 'warehouse': the directory of its tables.");
        }
        return location(spelled);
    }

    /** A directory as a user or a metastore spells it. A local one becomes a plain absolute path. */
    public static Location location(String spelled) {
        if (WITH_PASSWORD.matcher(spelled).matches()) {
            throw TarnException.invalidArgument(
                    "A location must hold no password. Give credentials as options, such as 's3.secret-key'.");
        }
        if (spelled.indexOf("://") > 0 && !spelled.startsWith("file:")) {
            return new Location(spelled);
        }
        boolean isAbsolute = spelled.startsWith("/") || spelled.startsWith("file:");
        return Location.of(LocalStorage.pathOf(
                isAbsolute ? new Location(spelled) : Location.of(Path.of("")).child(spelled)));
    }

    /** A table's options and keys, as JDBC and Hive catalogs copy them into the metastore. */
    public static Map<String, String> copiedProperties(TableSchema schema) {
        Map<String, String> properties = new LinkedHashMap<>(schema.options());
        if (schema.hasPrimaryKey()) {
            properties.put("primary-key", String.join(",", schema.primaryKey()));
        }
        if (!schema.partitionKeys().isEmpty()) {
            properties.put("partition", String.join(",", schema.partitionKeys()));
        }
        if (schema.hasPrimaryKey()) {
            properties.putIfAbsent("bucket-key", String.join(",", schema.trimmedKey()));
        }
        return properties;
    }
}
