package io.tarn.internal.jdbc;

import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogErrors;
import io.tarn.internal.catalog.Locks;
import io.tarn.internal.catalog.Metastore;
import io.tarn.internal.catalog.NewTable;
import io.tarn.internal.catalog.ViewStore;
import io.tarn.internal.catalog.WarehouseFiles;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Names in a relational database. A table's directory follows from its name, as in the file system's catalog. */
final class JdbcMetastore implements Metastore {
    private final Database database;
    private final DatabaseRows databases;
    private final TableRows tables;
    private final ViewRows views;
    private final Location warehouse;
    private final Storage storage;
    private final WarehouseFiles files;
    private final Optional<Locks> locks;

    JdbcMetastore(
            Database database,
            String catalogKey,
            TableRows tables,
            Location warehouse,
            Storage storage,
            Optional<Locks> locks) {
        this.database = database;
        this.tables = tables;
        this.warehouse = warehouse;
        this.storage = storage;
        this.locks = locks;
        databases = new DatabaseRows(database, catalogKey);
        views = new ViewRows(database, catalogKey);
        files = new WarehouseFiles(storage);
    }

    @Override
    public Location warehouse() {
        return warehouse;
    }

    @Override
    public List<String> listDatabases() {
        return databases.list();
    }

    @Override
    public Optional<Map<String, String>> findDatabase(String name) {
        return databases.find(name);
    }

    @Override
    public boolean createDatabase(String name, Map<String, String> properties) {
        CatalogErrors.refuseLocation(name, properties);
        Map<String, String> all = new LinkedHashMap<>(properties);
        all.put("location", locateDatabase(name).path());
        return databases.create(name, all);
    }

    @Override
    public void alterDatabase(String name, Map<String, String> updates, Set<String> removals) {
        CatalogErrors.refuseLocation(name, updates);
        databases.alter(name, updates, removals);
    }

    @Override
    public void dropDatabase(String name) {
        tables.list(name).stream().filter(row -> !row.settled()).forEach(row -> settle(row.name()));
        databases.delete(name);
        // Catalogs with other keys may share the directory.
        if (storage.list(locateDatabase(name)).isEmpty()) {
            storage.delete(locateDatabase(name));
        }
    }

    @Override
    public List<String> listTables(String name) {
        return tables.list(name).stream()
                .filter(this::counts)
                .map(row -> row.name().table())
                .toList();
    }

    @Override
    public Optional<Location> findTable(TableName name) {
        return tables.findAlike(name)
                .filter(row -> row.name().equals(name) && counts(row))
                .map(row -> locate(name));
    }

    @Override
    public void createTable(TableName name, NewTable table) {
        requireFree(name);
        changeDirectories(() -> files.place(name, table, locate(name)), name);
    }

    @Override
    public void register(TableName name, Location location, TableSchema schema) {
        refuseAlike(name);
        tables.settle(name, schema);
    }

    @Override
    public void renameTable(TableName name, TableName newName) {
        if (!files.isTable(locate(name))) {
            throw CatalogErrors.noFiles(name, locate(name));
        }
        requireFree(newName);
        changeDirectories(() -> files.move(locate(name), newName, locate(newName)), name, newName);
    }

    @Override
    public void dropTable(TableName name) {
        changeDirectories(() -> files.remove(locate(name)), name);
    }

    @Override
    public ViewStore views() {
        return views;
    }

    @Override
    public Optional<Locks> locks() {
        return locks;
    }

    @Override
    public void close() {
        database.close();
    }

    private void changeDirectories(Runnable change, TableName... names) {
        try {
            Stream.of(names).forEach(tables::unsettle);
            change.run();
        } finally {
            Stream.of(names).forEach(this::settle);
        }
    }

    private void settle(TableName name) {
        try {
            Optional<TableSchema> schema =
                    files.isTable(locate(name)) ? new SchemaStore(storage, locate(name)).latest() : Optional.empty();
            schema.ifPresentOrElse(found -> tables.settle(name, found), () -> tables.delete(name));
        } catch (TarnException e) {
            LoggerFactory.getLogger(JdbcMetastore.class)
                    .warn("Paimon may list {} wrongly; Tarn goes by its directory. {}", name, e.getMessage());
        }
    }

    /** Comes before a row is unsettled, which would make a table that lies there unregistered count. */
    private void requireFree(TableName name) {
        refuseAlike(name);
        files.requireFree(name, locate(name));
    }

    private void refuseAlike(TableName name) {
        tables.findAlike(name).filter(row -> !row.name().equals(name)).ifPresent(row -> {
            throw CatalogErrors.taken("table", row.name())
                    .at("The catalog's database cannot tell " + name + " from it");
        });
    }

    private boolean counts(TableRows.Row row) {
        return row.settled() || files.isTable(locate(row.name()));
    }

    private Location locate(TableName name) {
        return locateDatabase(name.database()).child(name.table());
    }
}
