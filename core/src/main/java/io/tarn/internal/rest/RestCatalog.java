package io.tarn.internal.rest;

import io.tarn.catalog.Catalog;
import io.tarn.catalog.Views;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogErrors;
import io.tarn.internal.catalog.CatalogNames;
import io.tarn.internal.catalog.FirstSchemas;
import io.tarn.internal.catalog.PlainTables;
import io.tarn.internal.catalog.StorageOwner;
import io.tarn.internal.catalog.SystemDatabase;
import io.tarn.internal.catalog.TableListings;
import io.tarn.internal.catalog.TableNames;
import io.tarn.internal.plain.PlainTable;
import io.tarn.internal.schema.TableType;
import io.tarn.internal.store.Environment;
import io.tarn.internal.table.Alteration;
import io.tarn.internal.table.StoredTable;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.table.Table;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** A catalog whose names, commits and policies are a server's. Schemas, manifests and rows are read from storage. */
public final class RestCatalog implements Catalog, StorageOwner {
    private static final String TABLE = "table";

    private final RestClient client;
    private final RestNames names;
    private final FirstSchemas firstSchemas;
    private final Environment environment;
    private final DataTokens tokens;
    private final boolean usesTokens;

    /** The environment's storage is not used, since the server has a say in the options. */
    RestCatalog(RestClient client, Environment environment, Function<Map<String, String>, Storage> storages) {
        this.client = client;
        usesTokens = RestOptions.DATA_TOKENS.get(client.options());
        this.environment = environment.with(storages.apply(client.options()));
        names = new RestNames(client);
        firstSchemas = new FirstSchemas(client.options(), environment.clock());
        tokens = new DataTokens(client.options(), storages, environment.clock());
    }

    public static RestCatalog connect(
            Map<String, String> options, Environment environment, Function<Map<String, String>, Storage> storages) {
        return new RestCatalog(RestClient.connect(options, environment.clock()), environment, storages);
    }

    /** Where a table of any type keeps its files, without reading one. Data tokens are used unless the options decline them. */
    public TableDirectory directory(TableName name) {
        TableEntry entry = names.on(TABLE, CatalogNames.checked(name), () -> client.table(name));
        boolean isPlain = TableType.of(entry.definition().options()).isPlain();
        boolean isVended =
                !entry.isExternal() && (usesTokens || !client.options().containsKey(RestOptions.DATA_TOKENS.key()));
        return new TableDirectory(
                entry.id(),
                isPlain ? RestPlainTables.location(name, entry) : entry.location(),
                isPlain,
                isVended ? tokens.storage(client, entry) : environment.storage());
    }

    @Override
    public List<String> listDatabases() {
        return client.listDatabases();
    }

    @Override
    public boolean databaseExists(String database) {
        return names.hasDatabase(database);
    }

    @Override
    public void createDatabase(String database, Map<String, String> properties) {
        try {
            client.createDatabase(CatalogNames.newDatabase(database), properties);
        } catch (TarnException e) {
            throw RestNames.taken("database", database, e);
        }
    }

    @Override
    public Map<String, String> databaseProperties(String database) {
        return new TreeMap<>(names.inDatabase(database, () -> client.databaseOptions(database)));
    }

    @Override
    public void alterDatabase(String database, Map<String, String> updates, Set<String> removals) {
        // Servers differ in which comes first, so no key is sent as both.
        Set<String> gone = new TreeSet<>(removals);
        gone.removeAll(updates.keySet());
        names.inDatabase(database, RestNames.returning(() -> client.alterDatabase(database, updates, gone)));
    }

    @Override
    public void dropDatabase(String database) {
        CatalogErrors.checkNone(database, TABLE, listTables(database));
        CatalogErrors.checkNone(database, "view", views().list(database));
        names.inDatabase(database, RestNames.returning(() -> client.dropDatabase(database)));
    }

    @Override
    public List<String> listTables(String database) {
        return names.inDatabase(database, () -> client.listTables(database));
    }

    @Override
    public boolean tableExists(TableName name) {
        return find(CatalogNames.checked(name)).isPresent();
    }

    private Optional<TableEntry> find(TableName name) {
        return RestNames.ifFound(() -> client.table(name));
    }

    @Override
    public Table createTable(TableName name, TableDefinition definition) {
        TableDefinition checked = checked(name, definition);
        names.claiming(TABLE, name, () -> client.createTable(name, checked));
        return table(name);
    }

    private TableDefinition checked(TableName name, TableDefinition definition) {
        return firstSchemas.of(CatalogNames.checked(name), definition).definition();
    }

    @Override
    public <T> T createFilledTable(TableName name, TableDefinition definition, Function<Table, T> filling) {
        TableDefinition checked = checked(name, definition);
        boolean isStaged = client.stagesTables();
        TableEntry entry = isStaged ? stage(name, checked) : createVisible(name, checked);
        BoundTable table = new BoundTable(client, entry, isStaged);
        try {
            T result = fill(name, table, filling);
            if (isStaged) {
                publish(name, entry);
            }
            return result;
        } catch (RuntimeException | Error e) {
            try {
                client.dropTable(table.confirm().name());
            } catch (TarnException second) {
                e.addSuppressed(second);
                if (!isStaged && second.code() != ErrorCode.COMMIT_CONFLICT && e instanceof TarnException first) {
                    throw first.at(name + " could be neither filled nor dropped again, so drop it");
                }
            }
            throw e;
        }
    }

    private TableEntry stage(TableName name, TableDefinition definition) {
        try {
            return client.stageTable(name, definition);
        } catch (TarnException e) {
            throw RestNames.taken(TABLE, name, e);
        }
    }

    private TableEntry createVisible(TableName name, TableDefinition definition) {
        names.createDatabaseIfMissing(name.database());
        names.claiming(TABLE, name, () -> client.createTable(name, definition));
        return client.table(name);
    }

    private <T> T fill(TableName name, BoundTable table, Function<Table, T> filling) {
        try {
            return filling.apply(open(name, table));
        } catch (TarnException e) {
            throw CatalogErrors.notCreated(name, e);
        }
    }

    private void publish(TableName name, TableEntry staged) {
        try {
            client.publishTable(staged.id());
        } catch (TarnException e) {
            if (!RestFailure.leavesOpen(e)) {
                throw RestNames.taken(TABLE, name, e);
            }
            if (RestNames.unless(EnumSet.allOf(ErrorCode.class), () -> client.table(name))
                    .filter(found -> found.id().equals(staged.id()))
                    .isEmpty()) {
                throw new TarnException(
                        ErrorCode.COMMIT_UNKNOWN,
                        "The table " + name + " may or may not have been created; look before repeating this. "
                                + e.getMessage(),
                        e);
            }
        }
    }

    @Override
    public Table table(TableName name) {
        if (name.database().equals(SystemDatabase.NAME)) {
            return new SystemDatabase(
                            this, new Location(client.transport().server().toString()))
                    .table(name);
        }
        return TableNames.resolve(
                name,
                main -> open(
                        main,
                        new BoundTable(
                                client, names.on(TABLE, CatalogNames.checked(main), () -> client.table(main)), false)));
    }

    private Table open(TableName name, BoundTable table) {
        TableEntry entry = table.entry();
        if (TableType.of(entry.definition().options()).isPlain()) {
            return RestPlainTables.open(
                    name,
                    table,
                    environment,
                    usesTokens && !entry.isExternal() ? tokens.storage(table) : environment.storage());
        }
        String kind = entry.definition().options().getOrDefault("type", TABLE);
        if (!kind.equalsIgnoreCase(TABLE) && !kind.equalsIgnoreCase("materialized-table")) {
            throw TarnException.unsupported(
                    "Cannot load " + name + ": Tarn does not support a " + kind + " yet. Use Paimon for this table.");
        }
        Environment own = environment.with(new RestGuard(table));
        if (!entry.isExternal()) {
            own = own.with(new RestPublisher(table)).with(usesTokens ? tokens.storage(table) : own.storage());
        }
        return StoredTable.open(name, entry.location(), own)
                .orElseThrow(() -> CatalogErrors.noFiles(name, entry.location()));
    }

    @Override
    public List<Map<String, String>> listPartitions(TableName name) {
        return new RestListings(client).partitions(name).orElseGet(() -> TableListings.partitions(table(name)));
    }

    @Override
    public List<Snapshot> listSnapshots(TableName name) {
        return new RestListings(client).snapshots(name).orElseGet(() -> TableListings.snapshots(table(name)));
    }

    /** The changes are checked here too, since other servers do not look at the rows. */
    @Override
    public Table alterTable(TableName name, List<SchemaChange> changes) {
        Table table = table(name);
        if (table instanceof PlainTable) {
            PlainTables.altered(name, table.schema(), changes, environment.clock());
        }
        List<SchemaChange> checked = table instanceof PlainTable ? changes : Alteration.check(table, changes);
        if (!checked.isEmpty()) {
            names.on(TABLE, name, RestNames.returning(() -> client.alterTable(name, checked)));
        }
        return table(name);
    }

    @Override
    public void renameTable(TableName name, TableName newName) {
        names.renaming(TABLE, name, newName, () -> client.renameTable(name, newName));
    }

    @Override
    public void dropTable(TableName name) {
        names.on(TABLE, CatalogNames.checked(name), RestNames.returning(() -> client.dropTable(name)));
    }

    @Override
    public Storage storage() {
        return environment.storage();
    }

    @Override
    public Views views() {
        return new RestViews(client, names);
    }

    @Override
    public List<TableName> repair(String scope) {
        throw TarnException.unsupported(
                "A client cannot repair the REST catalog " + client + ". Register the tables on its server.");
    }

    @Override
    public void close() {
        try {
            tokens.close();
        } finally {
            environment.storage().close();
        }
    }
}
