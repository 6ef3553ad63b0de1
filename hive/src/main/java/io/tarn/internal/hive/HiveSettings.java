package io.tarn.internal.hive;

import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.catalog.LockOptions;
import io.tarn.internal.options.Option;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A catalog's options, laid over {@code hive-site.xml} and {@code core-site.xml}. */
final class HiveSettings {
    private enum TableType {
        MANAGED,
        EXTERNAL
    }

    private static final Option<String> HIVE_DIRECTORY =
            Option.text("hive-conf-dir", null, "Hive: the directory of hive-site.xml.");
    private static final Option<String> HADOOP_DIRECTORY =
            Option.text("hadoop-conf-dir", null, "Hive: the directory of core-site.xml.");
    private static final Option<Boolean> IN_PROPERTIES = Option.flag(
            "location-in-properties",
            false,
            "Hive: keeps locations in a parameter, for storage that the metastore cannot reach.");
    private static final Option<TableType> TABLE_TYPE = Option.choice(
            "table.type",
            TableType.MANAGED,
            "Hive: whether new tables are external, so that a drop keeps their files.");
    private static final Option<Boolean> CASCADE =
            Option.flag("alter-table-cascade", true, "Hive: changes of columns reach the registered partitions.");

    static final List<Option<?>> OPTIONS =
            List.of(HIVE_DIRECTORY, HADOOP_DIRECTORY, IN_PROPERTIES, TABLE_TYPE, CASCADE);

    /** The parameter that holds a location under {@code location-in-properties}. */
    static final String LOCATION_PARAMETER = "paimon_location";

    private final Map<String, String> values;
    private final String user;
    final boolean locationInProperties;
    final boolean createsExternal;
    final boolean cascades;
    final boolean copiesAllOptions;
    final LockOptions locking;

    private HiveSettings(Map<String, String> values, String user) {
        this.values = values;
        this.user = user;
        locationInProperties = IN_PROPERTIES.get(values);
        createsExternal = TABLE_TYPE.get(values) == TableType.EXTERNAL;
        cascades = CASCADE.get(values);
        copiesAllOptions = CatalogOptions.SYNC_PROPERTIES.get(values);
        locking = LockOptions.of(values);
    }

    static HiveSettings load(Map<String, String> options, Map<String, String> variables, Storage storage) {
        Map<String, String> values = new HashMap<>();
        SiteFiles files = new SiteFiles(storage);
        values.putAll(
                files.find("core-site.xml", HADOOP_DIRECTORY.find(options).orElse(variables.get("HADOOP_CONF_DIR"))));
        values.putAll(HIVE_DIRECTORY
                .find(options)
                .map(directory -> files.require("hive-site.xml", directory))
                .orElseGet(() -> files.find("hive-site.xml", variables.get("HIVE_CONF_DIR"))));
        options.forEach((key, value) -> values.put(key.replaceFirst("^hadoop\\.", ""), value));
        return new HiveSettings(
                values, variables.getOrDefault("HADOOP_USER_NAME", System.getProperty("user.name", "tarn")));
    }

    String user() {
        return user;
    }

    int poolSize() {
        return CatalogOptions.POOL_SIZE.get(values);
    }

    /** A metastore setting by either of its names: {@code hive.metastore.KEY}, or since Hive 3, {@code metastore.KEY}. */
    Optional<String> find(String key) {
        return value("hive.metastore." + key).or(() -> value("metastore." + key));
    }

    Optional<String> uris() {
        return value(CatalogOptions.URI.key()).or(() -> find("uris")).or(() -> find("thrift.uris"));
    }

    Location warehouse() {
        return locate(value(CatalogOptions.WAREHOUSE.key())
                .or(() -> find("warehouse.dir"))
                .orElse("/user/hive/warehouse"));
    }

    /**
     * A directory as a user spells it. An absolute path without a scheme, or with only the scheme of Hadoop's default
     * file system, is on that file system. Its host is spelled out, since the metastore may have another default.
     */
    Location locate(String spelled) {
        String root =
                value("fs.defaultFS").filter(uri -> !uri.startsWith("file:")).orElse("");
        String scheme = root.replaceFirst("://.*", "://");
        String path = spelled.startsWith(scheme + "/") ? spelled.substring(scheme.length()) : spelled;
        return CatalogOptions.location(path.startsWith("/") ? root.replaceFirst("/$", "") + path : spelled);
    }

    private Optional<String> value(String key) {
        return Optional.ofNullable(values.get(key))
                .filter(value -> !value.isBlank())
                .map(value -> SiteFiles.expand(value, values));
    }
}
