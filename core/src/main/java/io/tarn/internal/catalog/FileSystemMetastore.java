package io.tarn.internal.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonFile;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A metastore that is only its warehouse: a database is a directory {@code NAME.db}, and a table one with a schema. */
final class FileSystemMetastore implements Metastore {
    /** Hidden, like the views, so Paimon takes no notice. */
    private static final String PROPERTIES = ".properties";

    private final Location warehouse;
    private final Storage storage;
    private final WarehouseFiles files;

    FileSystemMetastore(Location warehouse, Storage storage) {
        this.warehouse = warehouse;
        this.storage = storage;
        files = new WarehouseFiles(storage);
    }

    @Override
    public Location warehouse() {
        return warehouse;
    }

    @Override
    public List<String> listDatabases() {
        return files.listDatabases(warehouse);
    }

    @Override
    public Optional<Map<String, String>> findDatabase(String database) {
        Location file = locateDatabase(database).child(PROPERTIES);
        return storage.readIfExists(file)
                .map(content -> JsonFile.read(file, content, 1, json -> json.textMap("properties")))
                .or(() -> storage.exists(file.parent()) ? Optional.of(Map.of()) : Optional.empty());
    }

    @Override
    public boolean createDatabase(String database, Map<String, String> properties) {
        CatalogErrors.refuseLocation(database, properties);
        boolean created = storage.createDirectory(locateDatabase(database));
        if (created && !properties.isEmpty()) {
            alterDatabase(database, properties, Set.of());
        }
        return created;
    }

    @Override
    public void alterDatabase(String database, Map<String, String> updates, Set<String> removals) {
        CatalogErrors.refuseLocation(database, updates);
        Map<String, String> properties = new TreeMap<>(findDatabase(database).orElse(Map.of()));
        properties.keySet().removeAll(removals);
        properties.putAll(updates);
        Location file = locateDatabase(database).child(PROPERTIES);
        storage.replace(file, Json.writeIndented(Map.of("properties", properties)));
        storage.sync(file.parent(), List.of(file));
    }

    @Override
    public void dropDatabase(String database) {
        files.findContent(locateDatabase(database)).ifPresent(stray -> {
            throw TarnException.invalidArgument("Cannot drop the database " + database + ": it holds " + stray
                    + ", which is no table. Move that away.");
        });
        files.removeEmpty(locateDatabase(database));
    }

    @Override
    public List<String> listTables(String database) {
        return files.listTables(locateDatabase(database));
    }

    @Override
    public Optional<Location> findTable(TableName name) {
        return Optional.of(locate(name)).filter(files::isTable);
    }

    @Override
    public void createTable(TableName name, NewTable table) {
        files.place(name, table, locate(name));
    }

    @Override
    public void register(TableName name, Location location, TableSchema schema) {
        // The files are the only record.
    }

    @Override
    public void renameTable(TableName name, TableName newName) {
        files.move(locate(name), newName, locate(newName));
    }

    @Override
    public void dropTable(TableName name) {
        files.remove(locate(name));
    }

    @Override
    public ViewStore views() {
        return new ViewFiles(storage, this::locateDatabase);
    }

    @Override
    public Optional<Locks> locks() {
        return Optional.empty();
    }

    @Override
    public void close() {}

    private Location locate(TableName name) {
        return locateDatabase(name.database()).child(name.table());
    }
}
