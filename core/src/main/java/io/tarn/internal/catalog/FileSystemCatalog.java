package io.tarn.internal.catalog;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.internal.datafile.FileFormats;
import io.tarn.internal.engine.EngineOptions;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.schema.TableFeatures;
import io.tarn.internal.store.Environment;
import io.tarn.internal.system.SystemTables;
import io.tarn.internal.table.Alteration;
import io.tarn.internal.table.StoredTable;
import io.tarn.internal.table.TableOptions;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A catalog that is only its warehouse: a database is a directory {@code NAME.db}, and a table one with a schema. */
public final class FileSystemCatalog implements Catalog {
    private static final String DATABASE_SUFFIX = ".db";

    private final Location warehouse;
    private final Map<String, String> tableDefaults;
    private final Environment environment;
    private final Storage storage;

    /** New tables get those of {@code tableDefaults} that they do not set. */
    public FileSystemCatalog(Location warehouse, Map<String, String> tableDefaults, Environment environment) {
        this.warehouse = warehouse;
        this.tableDefaults = tableDefaults;
        this.environment = environment;
        this.storage = environment.storage();
    }

    @Override
    public List<String> listDatabases() {
        return directories(warehouse)
                .map(Location::name)
                .filter(name -> name.endsWith(DATABASE_SUFFIX))
                .map(name -> name.substring(0, name.length() - DATABASE_SUFFIX.length()))
                .sorted()
                .toList();
    }

    @Override
    public boolean databaseExists(String database) {
        return storage.exists(locate(database));
    }

    @Override
    public void createDatabase(String database) {
        checkNotReserved(database);
        if (!storage.createDirectory(locate(database))) {
            throw new TarnException(ErrorCode.ALREADY_EXISTS, "The database " + database + " already exists.");
        }
    }

    @Override
    public void dropDatabase(String database) {
        List<String> tables = listTables(database);
        if (!tables.isEmpty()) {
            throw TarnException.invalidArgument("Cannot drop the database " + database + ": it holds " + tables.size()
                    + " table(s), such as " + tables.get(0) + ". Drop them first, or use CASCADE.");
        }
        // Anything else in it is not a table's, so it is not ours to delete.
        Optional<FileStatus> stray = storage.list(locate(database)).stream()
                .filter(entry -> !entry.location().name().startsWith("."))
                .findFirst();
        if (stray.isPresent()) {
            throw TarnException.invalidArgument("Cannot drop the database " + database + ": it holds "
                    + stray.get().location() + ", which is no table. Move that away, or use CASCADE.");
        }
        for (FileStatus entry : storage.list(locate(database))) {
            if (!entry.location().name().startsWith(".")) {
                continue;
            }
            if (entry.directory()) {
                remove(entry.location());
            } else {
                storage.delete(entry.location());
            }
        }
        // Not deleteDirectory: this fails, as it should, if a table has appeared since the check.
        storage.delete(locate(database));
    }

    @Override
    public void dropDatabaseCascade(String database) {
        listTables(database).forEach(table -> remove(locate(database).child(table)));
        storage.deleteDirectory(locate(database));
    }

    @Override
    public List<String> listTables(String database) {
        requireDatabase(database);
        return directories(locate(database))
                .filter(this::isTable)
                .map(Location::name)
                .sorted()
                .toList();
    }

    @Override
    public boolean tableExists(TableName name) {
        return isTable(locate(name));
    }

    @Override
    public Table createTable(TableName name, TableDefinition definition) {
        Location location = locate(name);
        TableSchema schema = firstSchema(name, definition);
        if (!name.database().equals(TableName.DEFAULT_DATABASE)) {
            requireDatabase(name.database());
        }
        requireFree(name);
        if (!new SchemaStore(storage, location).publish(schema)) {
            throw taken(name);
        }
        return table(name);
    }

    @Override
    public <T> T createFilledTable(TableName name, TableDefinition definition, Function<Table, T> filling) {
        TableSchema schema = firstSchema(name, definition);
        requireFree(name);
        boolean hasDatabase = databaseExists(name.database());
        if (!hasDatabase) {
            checkNotReserved(name.database());
        }
        // A database may be a link to another file system, which no rename reaches.
        try (StagedTable staged =
                new StagedTable(name, hasDatabase ? locate(name.database()) : warehouse, environment)) {
            T result = staged.fill(schema, filling);
            storage.createDirectory(locate(name.database()));
            move(staged.directory(), name);
            return result;
        }
    }

    private TableSchema firstSchema(TableName name, TableDefinition definition) {
        Map<String, String> options = new LinkedHashMap<>(definition.options());
        tableDefaults.forEach(options::putIfAbsent);
        TableSchema schema = SchemaFactory.create(
                definition.withOptions(options), environment.clock().millis());
        TableOptions.check(options, schema);
        schema = FileFormats.withSafeDefaults(EngineOptions.withSafeDefaults(schema));
        TableFeatures.checkWritable(name, schema);
        return schema;
    }

    @Override
    public Table table(TableName name) {
        Optional<String> systemTable = name.systemTable();
        if (systemTable.isPresent()) {
            return SystemTables.of(table(name.withoutSystemTable()), systemTable.get());
        }
        TableName main = name.onBranch(TableName.MAIN_BRANCH);
        Table table = StoredTable.open(main, locate(main), environment).orElseThrow(() -> missing(main));
        return main.equals(name) ? table : table.withOptions(Map.of("branch", name.branch()));
    }

    @Override
    public Table alterTable(TableName name, List<SchemaChange> changes) {
        Table table = table(name);
        while (!Alteration.attempt(table, changes)) {
            table = table(name);
        }
        return table(name);
    }

    @Override
    public void renameTable(TableName name, TableName newName) {
        if (!tableExists(name)) {
            throw missing(name);
        }
        Location target = locate(newName);
        if (newName.database().equals(TableName.DEFAULT_DATABASE)) {
            storage.createDirectory(target.parent());
        }
        requireDatabase(newName.database());
        move(locate(name), newName);
    }

    @Override
    public void dropTable(TableName name) {
        if (!tableExists(name)) {
            throw missing(name);
        }
        remove(locate(name));
    }

    @Override
    public void close() {}

    /** Gives a table a name in one step. A rename replaces no directory that holds anything, so of two rivals one wins. */
    private void move(Location table, TableName name) {
        Location target = locate(name);
        requireFree(name);
        try {
            clearLeftovers(target);
            storage.renameDirectory(table, target);
        } catch (TarnException e) {
            if (!storage.exists(table) && storage.exists(target)) {
                throw new TarnException(
                        ErrorCode.COMMIT_UNKNOWN,
                        "The table " + name + " may or may not be in place; look before repeating this. "
                                + e.getMessage(),
                        e);
            }
            requireFree(name);
            throw e;
        }
    }

    /** Removes empty directories and hidden files, and fails at anything else. */
    private void clearLeftovers(Location directory) {
        for (FileStatus entry : storage.list(directory)) {
            if (entry.directory()) {
                clearLeftovers(entry.location());
            } else if (entry.location().name().startsWith(".")) {
                storage.delete(entry.location());
            }
        }
        storage.delete(directory);
    }

    /** Hides the table in one step first, so that a crash leaves it whole or gone. */
    private void remove(Location table) {
        Location hidden = table.parent().child(".dropped-" + Uuids.next());
        storage.renameDirectory(table, hidden);
        storage.deleteDirectory(hidden);
    }

    /** A table would adopt the files in its place, and delete them when dropped. */
    private void requireFree(TableName name) {
        Location location = locate(name);
        if (holdsFiles(location)) {
            throw isTable(location)
                    ? taken(name)
                    : new TarnException(
                            ErrorCode.ALREADY_EXISTS,
                            "Cannot create " + name + ": " + location
                                    + " holds other files. Move them away, or choose another name.");
        }
    }

    private static TarnException taken(TableName name) {
        return new TarnException(ErrorCode.ALREADY_EXISTS, "The table " + name + " already exists.");
    }

    private static void checkNotReserved(String database) {
        if (database.equals("sys")) {
            throw TarnException.invalidArgument("The database name 'sys' is reserved. Choose another.");
        }
    }

    private void requireDatabase(String database) {
        if (!databaseExists(database)) {
            throw TarnException.notFound("There is no database '" + database + "' in " + warehouse + "."
                    + Suggestions.hint(database, listDatabases()));
        }
    }

    private TarnException missing(TableName name) {
        if (!name.database().equals(TableName.DEFAULT_DATABASE)) {
            requireDatabase(name.database());
        }
        List<String> tables = databaseExists(name.database()) ? listTables(name.database()) : List.of();
        return TarnException.notFound(
                "There is no table " + name + " in " + warehouse + "." + Suggestions.hint(name.table(), tables));
    }

    /** Empty directories and hidden files, which a failed write can leave, do not count. */
    private boolean holdsFiles(Location directory) {
        return storage.list(directory).stream()
                .anyMatch(entry -> entry.directory()
                        ? holdsFiles(entry.location())
                        : !entry.location().name().startsWith("."));
    }

    private boolean isTable(Location location) {
        return new SchemaStore(storage, location).exists();
    }

    private Stream<Location> directories(Location parent) {
        return storage.list(parent).stream()
                .filter(entry -> entry.directory() && !entry.location().name().startsWith("."))
                .map(FileStatus::location);
    }

    private Location locate(String database) {
        return warehouse.child(CatalogNames.database(database) + DATABASE_SUFFIX);
    }

    private Location locate(TableName name) {
        return locate(name.database()).child(CatalogNames.table(name.table()));
    }
}
