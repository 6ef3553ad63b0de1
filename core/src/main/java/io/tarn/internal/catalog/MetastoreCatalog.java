package io.tarn.internal.catalog;

import io.tarn.catalog.Catalog;
import io.tarn.catalog.Views;
import io.tarn.error.TarnException;
import io.tarn.internal.plain.PlainTable;
import io.tarn.internal.schema.PlainSchemas;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.schema.TableType;
import io.tarn.internal.store.Environment;
import io.tarn.internal.store.Publisher;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.Alteration;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rules of a catalog, over any {@link Metastore}. A table's schema files are the truth, never the metastore's copy. */
public final class MetastoreCatalog implements Catalog, StorageOwner {
    private final Metastore metastore;
    private final Namespace names;
    private final FirstSchemas firstSchemas;
    private final Environment environment;
    private final WarehouseFiles files;
    private final Registrar registrar;

    public MetastoreCatalog(Metastore metastore, Map<String, String> options, Environment environment) {
        this.metastore = metastore;
        this.environment = environment.with(new MetastorePublisher(metastore));
        names = new Namespace(metastore);
        firstSchemas = new FirstSchemas(options, environment.clock());
        files = new WarehouseFiles(environment.storage());
        registrar = new Registrar(metastore, environment.storage());
    }

    @Override
    public List<String> listDatabases() {
        return metastore.listDatabases().stream().sorted().toList();
    }

    @Override
    public boolean databaseExists(String database) {
        return names.hasDatabase(database);
    }

    @Override
    public void createDatabase(String database, Map<String, String> properties) {
        if (!metastore.createDatabase(CatalogNames.newDatabase(database), properties)) {
            throw CatalogErrors.taken("database", database);
        }
    }

    @Override
    public Map<String, String> databaseProperties(String database) {
        return new TreeMap<>(names.requireDatabase(database));
    }

    @Override
    public void alterDatabase(String database, Map<String, String> updates, Set<String> removals) {
        names.requireDatabase(database);
        metastore.alterDatabase(database, updates, removals);
    }

    @Override
    public void dropDatabase(String database) {
        CatalogErrors.checkNone(database, "table", listTables(database));
        CatalogErrors.checkNone(database, "view", metastore.views().list(database));
        metastore.dropDatabase(database);
    }

    @Override
    public void dropDatabaseCascade(String database) {
        names.requireDatabase(database);
        metastore.checkDroppable(database);
        Catalog.super.dropDatabaseCascade(database);
    }

    @Override
    public List<String> listTables(String database) {
        names.requireDatabase(database);
        return metastore.listTables(database).stream().sorted().toList();
    }

    @Override
    public boolean tableExists(TableName name) {
        return metastore.findTable(CatalogNames.checked(name)).isPresent();
    }

    @Override
    public Table createTable(TableName name, TableDefinition definition) {
        TableSchema schema = TableType.of(definition.options()).isPlain()
                ? firstSchema(name, definition)
                : metastore
                        .findAdopted(CatalogNames.checked(name), definition)
                        .orElseGet(() -> firstSchema(name, definition));
        names.prepareDatabase(name.database());
        storeOf(schema).ifPresentOrElse(store -> store.create(name, schema, table -> true), () -> {
            checkWritable(name, StoredForm.of(schema));
            add(name, new NewTable(StoredForm.of(schema), null, null));
        });
        return table(name);
    }

    private TableSchema firstSchema(TableName name, TableDefinition definition) {
        TableSchema schema = firstSchemas.of(CatalogNames.checked(name), definition);
        TableType type = TableType.of(schema.options());
        String path = schema.options().get(PlainSchemas.PATH);
        if (path == null || !type.isPlain()) {
            return schema;
        }
        Location place = metastore.locatePath(path);
        if (type == TableType.FORMAT) {
            files.refuseInsideTable(name, place);
            if (place.contains(metastore.locateDatabase(name.database()))) {
                throw TarnException.invalidArgument("Cannot put " + name + " in " + place
                        + ", which holds its own database. Choose another place.");
            }
        }
        return schema.withOptions(Map.of(PlainSchemas.PATH, place.path()));
    }

    private Optional<FormatTableStore> storeOf(TableSchema schema) {
        return metastore.formatTables().filter(store -> TableType.of(schema.options()) == TableType.FORMAT);
    }

    @Override
    public <T> T createFilledTable(TableName name, TableDefinition definition, Function<Table, T> filling) {
        return createFilledTable(name, definition, filling, null);
    }

    /** The same, where {@code vacating} frees a name that one of the {@link #foreignTables} has, last and under its lock. */
    public <T> T createFilledTable(
            TableName name, TableDefinition definition, Function<Table, T> filling, @Nullable Runnable vacating) {
        TableSchema schema = firstSchema(name, definition);
        String database = name.database();
        boolean hasDatabase = databaseExists(database);
        if (hasDatabase) {
            names.requireFree(name);
        } else {
            CatalogNames.newDatabase(database);
        }
        Function<Table, T> fillingDatabase = table -> {
            T result = filling.apply(table);
            if (!hasDatabase) {
                metastore.createDatabase(database, Map.of());
            }
            return result;
        };
        return storeOf(schema).isPresent()
                ? storeOf(schema).get().create(name, schema, fillingDatabase)
                : stageAndAdd(name, StoredForm.of(schema), hasDatabase, fillingDatabase, vacating);
    }

    private <T> T stageAndAdd(
            TableName name,
            TableSchema schema,
            boolean hasDatabase,
            Function<Table, T> filling,
            @Nullable Runnable vacating) {
        Location place = metastore.locateNewTable(name, schema.options());
        files.requireFree(name, place);
        checkWritable(name, schema);
        // A database may be a link to another file system, which no rename reaches.
        boolean inNewDatabase = !hasDatabase && place.parent().equals(metastore.locateDatabase(name.database()));
        try (StagedTable staged =
                new StagedTable(name, inNewDatabase ? metastore.warehouse() : place.parent(), environment)) {
            T result = staged.fill(schema, filling);
            add(name, new NewTable(schema, staged.directory(), vacating));
            return result;
        }
    }

    private void checkWritable(TableName name, TableSchema schema) {
        Location place = metastore.locateNewTable(name, schema.options());
        environment
                .publisher()
                .checkWritable(TableStore.open(
                        name, place, new SchemaStore(environment.storage(), place), schema, environment));
    }

    private void add(TableName name, NewTable table) {
        names.changing(
                () -> {
                    names.requireFree(name);
                    metastore.createTable(name, table);
                },
                name);
    }

    @Override
    public Table table(TableName name) {
        if (name.database().equals(SystemDatabase.NAME)) {
            return new SystemDatabase(this, metastore.warehouse()).table(name);
        }
        return TableNames.resolve(name, main -> {
            Location location = names.requireTable(main);
            return metastore
                    .formatTables()
                    .flatMap(store -> store.find(main))
                    .or(() -> StoredForm.open(main, location, environment, () -> {
                        if (!metastore.findTable(main).equals(Optional.of(location))) {
                            throw CatalogErrors.gone(main);
                        }
                    }))
                    .orElseThrow(() -> CatalogErrors.noFiles(main, location));
        });
    }

    @Override
    public Table alterTable(TableName name, List<SchemaChange> changes) {
        Table table = table(name);
        metastore.checkChanges(name, changes);
        while (!(table instanceof PlainTable
                ? StoredForm.alter(name, names.requireTable(name), changes, environment)
                : Alteration.attempt(table, changes))) {
            table = table(name);
        }
        if (name.branch().equals(TableName.MAIN_BRANCH)) {
            try {
                names.changing(() -> registrar.register(name, names.requireTable(name)), name);
            } catch (TarnException e) {
                throw e.at(name + " was altered, but the metastore's copy of its schema was not; CALL sys.repair('"
                        + name + "')");
            }
        }
        return table(name);
    }

    @Override
    public void renameTable(TableName name, TableName newName) {
        names.changing(
                () -> {
                    checkMovable(names.requireTable(name));
                    names.prepareDatabase(newName.database());
                    names.requireFree(newName);
                    metastore.renameTable(name, newName);
                },
                name,
                newName);
    }

    @Override
    public void dropTable(TableName name) {
        names.changing(
                () -> {
                    checkMovable(names.requireTable(name));
                    metastore.dropTable(name);
                },
                name);
    }

    private void checkMovable(Location table) {
        if (metastore.locks().isEmpty()) {
            Publisher.requireAtomicCreate(environment.storage(), table);
        }
    }

    /** The directory that a new table with these options would get now. */
    public Location locateNewTable(TableName name, Map<String, String> options) {
        return metastore.locateNewTable(CatalogNames.checked(name), options);
    }

    /** None unless other systems share the metastore. */
    public Optional<ForeignTables> foreignTables() {
        return metastore.foreignTables();
    }

    @Override
    public Storage storage() {
        return environment.storage();
    }

    @Override
    public List<Map<String, String>> listPartitions(TableName name) {
        return TableListings.partitions(table(name));
    }

    @Override
    public List<Snapshot> listSnapshots(TableName name) {
        return TableListings.snapshots(table(name));
    }

    @Override
    public Views views() {
        return new MetastoreViews(names, metastore.views());
    }

    @Override
    public List<TableName> repair(String scope) {
        return registrar.repair(scope);
    }

    @Override
    public void close() {
        try {
            metastore.close();
        } finally {
            environment.storage().close();
        }
    }
}
