package io.tarn.internal.hive;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogErrors;
import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.catalog.WarehouseFiles;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.PrincipalType;

/** Databases. The properties {@code comment}, {@code owner} and {@code location} are fields; the rest are parameters. */
record HiveDatabases(HiveClient client, HiveSettings settings, Storage storage) {
    private static final String COMMENT = "comment";
    private static final String OWNER = "owner";
    private static final String LOCATION = "location";

    List<String> list() {
        return client.call(hive -> hive.get_all_databases());
    }

    Optional<Map<String, String>> find(String name) {
        return load(name).map(HiveDatabases::properties);
    }

    Location locate(String name) {
        return find(name)
                .map(properties -> properties.get(LOCATION))
                .map(CatalogOptions::location)
                .orElseGet(() -> defaultPlace(name));
    }

    /** The metastore makes its default database by itself, often on its own disk, which here would mean ours. */
    void checkPlace(TableName table, Location place) {
        if (table.database().equalsIgnoreCase(TableName.DEFAULT_DATABASE)
                && place.isLocal()
                && !settings.warehouse().isLocal()) {
            throw TarnException.invalidArgument(
                    "Cannot create " + table + ": the metastore would put it on this machine's disk, in " + place
                            + ", and not in the warehouse " + settings.warehouse() + ". Use another database.");
        }
    }

    boolean create(String name, Map<String, String> properties) {
        HiveNames.check("database", name);
        if (load(name).isPresent()) {
            return false;
        }
        Location location = Optional.ofNullable(properties.get(LOCATION))
                .filter(path -> !path.isBlank())
                .map(settings::locate)
                .orElseGet(() -> defaultPlace(name));
        new WarehouseFiles(storage).refuseInsideTable(name, location);
        Database database = new Database();
        database.setName(name);
        describe(database, properties);
        if (settings.locationInProperties) {
            database.putToParameters(HiveSettings.LOCATION_PARAMETER, location.qualified());
        } else {
            database.setLocationUri(location.qualified());
        }
        try {
            client.change(
                    "create the database " + name,
                    hive -> hive.create_database(database),
                    () -> load(name).isPresent());
            return true;
        } catch (TarnException e) {
            if (e.code() == ErrorCode.ALREADY_EXISTS) {
                return false;
            }
            throw e;
        }
    }

    void alter(String name, Map<String, String> updates, Set<String> removals) {
        if (updates.containsKey(LOCATION) || removals.contains(LOCATION)) {
            throw TarnException.unsupported(
                    "The 'location' of the database " + name + " cannot be changed. Create another database there.");
        }
        Database database = load(name).orElseThrow(() -> CatalogErrors.noDatabase(name, settings.warehouse(), list()));
        Map<String, String> properties = properties(database);
        properties.keySet().removeAll(removals);
        properties.putAll(updates);
        for (String field : List.of(COMMENT, OWNER)) {
            // The metastore would take a blank one to mean no change.
            if (properties(database).containsKey(field)
                    && properties.getOrDefault(field, "").isBlank()) {
                throw TarnException.unsupported(
                        "Hive cannot remove the '" + field + "' of the database " + name + ". Set another.");
            }
        }
        describe(database, properties);
        client.run(hive -> hive.alter_database(name, database));
    }

    void checkDroppable(String name) {
        if (name.equalsIgnoreCase(TableName.DEFAULT_DATABASE)) {
            throw TarnException.invalidArgument(
                    "Hive's database 'default' cannot be dropped. Drop its tables instead.");
        }
        Stream<String> entries = new Entries(client)
                .list(name)
                .filter(entry -> !entry.isOurs())
                .map(entry -> (entry.kind() == Entry.Kind.VIEW ? "view " : "table ")
                        + entry.name().table());
        Stream<String> functions =
                client.call(hive -> hive.get_functions(name, "*")).stream().map(function -> "function " + function);
        Stream.concat(entries, functions).findFirst().ifPresent(foreign -> {
            throw TarnException.invalidArgument("Cannot drop the database " + name + ": it holds Hive's own " + foreign
                    + ". Drop that with Hive first.");
        });
    }

    /** Without a cascade, so the metastore refuses if anything has appeared. Files stay. */
    void drop(String name) {
        checkDroppable(name);
        Location directory = locate(name);
        client.change(
                "drop the database " + name,
                hive -> hive.drop_database(name, false, false),
                () -> load(name).isEmpty());
        boolean isDefault = directory.name().equalsIgnoreCase(defaultPlace(name).name())
                && HiveNames.isSame(directory.parent(), settings.warehouse());
        if (isDefault && storage.list(directory).isEmpty()) {
            storage.delete(directory);
        }
    }

    private Optional<Database> load(String name) {
        return HiveNames.isValid(name) ? client.find(hive -> hive.get_database(name)) : Optional.empty();
    }

    private Location defaultPlace(String name) {
        return settings.warehouse().child(name + ".db");
    }

    private static Map<String, String> properties(Database database) {
        Map<String, String> properties = new HashMap<>(Objects.requireNonNullElse(database.getParameters(), Map.of()));
        String location = properties.remove(HiveSettings.LOCATION_PARAMETER);
        properties.put(LOCATION, location == null ? database.getLocationUri() : location);
        if (database.isSetDescription() && !database.getDescription().isBlank()) {
            properties.put(COMMENT, database.getDescription());
        }
        if (database.isSetOwnerName()) {
            properties.put(OWNER, database.getOwnerName());
        }
        return properties;
    }

    private static void describe(Database database, Map<String, String> properties) {
        Map<String, String> parameters = new HashMap<>(properties);
        parameters.keySet().removeAll(List.of(LOCATION, HiveSettings.LOCATION_PARAMETER));
        if (database.isSetParameters()) {
            Optional.ofNullable(database.getParameters().get(HiveSettings.LOCATION_PARAMETER))
                    .ifPresent(location -> parameters.put(HiveSettings.LOCATION_PARAMETER, location));
        }
        database.setDescription(parameters.remove(COMMENT));
        database.setOwnerName(parameters.remove(OWNER));
        if (database.isSetOwnerName() && !database.isSetOwnerType()) {
            database.setOwnerType(PrincipalType.USER);
        }
        database.setParameters(parameters);
    }
}
