package io.tarn.internal.hive;

import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogErrors;
import io.tarn.internal.catalog.ForeignTables;
import io.tarn.internal.catalog.FormatTableStore;
import io.tarn.internal.catalog.Locks;
import io.tarn.internal.catalog.Metastore;
import io.tarn.internal.catalog.NewTable;
import io.tarn.internal.catalog.ViewStore;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.Environment;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.LoggerFactory;

/** Names in a Hive Metastore, which also records where each table lies. */
final class HiveMetastore implements Metastore {
    private final Location warehouse;
    private final Environment environment;
    private final HiveClient client;
    private final Entries entries;
    private final HiveDatabases databases;
    private final HiveTables tables;
    private final HiveViews views;
    private final HiveFormatTables formatTables;
    private final HiveSettings settings;
    private final Optional<Locks> locks;

    HiveMetastore(HiveSettings settings, Environment environment) {
        this.environment = environment;
        warehouse = settings.warehouse();
        client = new HiveClient(settings);
        entries = new Entries(client);
        databases = new HiveDatabases(client, settings, environment.storage());
        Registrations registrations = new Registrations(settings, environment.clock());
        tables = new HiveTables(entries, databases, registrations, environment.storage());
        this.settings = settings;
        formatTables = new HiveFormatTables(entries, tables, registrations, environment);
        views = new HiveViews(entries, registrations);
        locks = settings.locking.enabled()
                ? Optional.of(new HiveLocks(client, settings.user(), settings.locking, HiveLocks.LEASE))
                : Optional.empty();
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
    public Optional<Map<String, String>> findDatabase(String database) {
        return databases.find(database);
    }

    @Override
    public boolean createDatabase(String database, Map<String, String> properties) {
        return databases.create(database, properties);
    }

    @Override
    public void alterDatabase(String database, Map<String, String> updates, Set<String> removals) {
        databases.alter(database, updates, removals);
    }

    @Override
    public void checkDroppable(String database) {
        databases.checkDroppable(database);
    }

    @Override
    public void dropDatabase(String database) {
        databases.drop(database);
    }

    @Override
    public Location locateDatabase(String database) {
        return databases.locate(database);
    }

    @Override
    public List<String> listTables(String database) {
        return entries.list(database)
                .filter(Entry::isTable)
                .map(entry -> entry.name().table())
                .toList();
    }

    @Override
    public Optional<Location> findTable(TableName name) {
        return entries.findTable(name).map(Entry::location);
    }

    @Override
    public Optional<FormatTableStore> formatTables() {
        return Optional.of(formatTables);
    }

    @Override
    public Location locatePath(String path) {
        return settings.locate(path);
    }

    @Override
    public Location locateNewTable(TableName name, Map<String, String> options) {
        return tables.locateNew(name, options);
    }

    @Override
    public Optional<TableSchema> findAdopted(TableName name, TableDefinition definition) {
        return tables.findAdopted(name, definition);
    }

    @Override
    public void createTable(TableName name, NewTable table) {
        tables.create(name, table);
        try {
            // A filled or adopted table has some already.
            repairPartitions(name);
        } catch (TarnException e) {
            LoggerFactory.getLogger(HiveMetastore.class)
                    .warn(
                            "{} was created, but the metastore may not know its partitions; repair the table. {}",
                            name,
                            e.getMessage());
        }
    }

    @Override
    public void register(TableName name, Location location, TableSchema schema) {
        tables.register(name, location, schema);
    }

    @Override
    public void checkChanges(TableName name, List<SchemaChange> changes) {
        if (entries.find(name, Entry.Kind.FORMAT).isPresent()) {
            throw TarnException.unsupported(
                    "Cannot alter " + name + ": Tarn alters no format table in a Hive catalog. Use Hive.");
        }
        String key = Registrations.PARTITIONED.key();
        for (SchemaChange change : changes) {
            if (change instanceof SchemaChange.SetOption set && set.key().equals(key)) {
                checkPartitioned(name, Registrations.PARTITIONED.parse(key, set.value()));
            } else if (change instanceof SchemaChange.ResetOption reset
                    && reset.key().equals(key)) {
                checkPartitioned(name, false);
            }
        }
    }

    private void checkPartitioned(TableName name, boolean wanted) {
        if (entries.require(name.onBranch(TableName.MAIN_BRANCH), Entry.Kind.TABLE)
                        .hasPartitions()
                != wanted) {
            throw TarnException.unsupported("Cannot change '" + Registrations.PARTITIONED.key() + "' of " + name
                    + ": Hive cannot change a table's partition keys. Copy its rows to a new table.");
        }
    }

    @Override
    public void renameTable(TableName name, TableName newName) {
        tables.rename(name, newName);
    }

    @Override
    public void dropTable(TableName name) {
        tables.drop(name);
    }

    @Override
    public Optional<ForeignTables> foreignTables() {
        return Optional.of(new HiveForeignTables(entries, tables, locks));
    }

    @Override
    public ViewStore views() {
        return views;
    }

    @Override
    public Optional<Locks> locks() {
        return locks;
    }

    /** Files may stay where they were, and a writer that went on under the old name would hold the wrong lock. */
    @Override
    public void checkCurrent(TableStore table) {
        if (entryOf(table).isEmpty()) {
            throw CatalogErrors.gone(table.name());
        }
    }

    @Override
    public void repairPartitions(TableName name) {
        entries.find(name, Entry.Kind.TABLE)
                .filter(Entry::hasPartitions)
                .ifPresent(entry -> StoredTable.open(name, entry.location(), environment)
                        .ifPresent(table -> new HivePartitions(
                                        new PartitionCalls(client, entry), StoredTable.partsOf(table))
                                .updateAll()));
    }

    @Override
    public void committed(TableStore table, Snapshot snapshot, List<ManifestEntry> changes) {
        if (changes.isEmpty() || !Registrations.PARTITIONED.get(table.options())) {
            return;
        }
        // Without the lock, an older state could overwrite a newer one.
        Optional<Locks.Lease> lease = locks.map(all -> all.acquire(table.name().onBranch(TableName.MAIN_BRANCH)));
        try {
            entryOf(table)
                    .filter(Entry::hasPartitions)
                    .ifPresent(entry -> new HivePartitions(new PartitionCalls(client, entry), table)
                            .update(ManifestEntry.partitions(changes)));
        } finally {
            lease.ifPresent(Locks.Lease::close);
        }
    }

    private Optional<Entry> entryOf(TableStore table) {
        return entries.find(table.name().onBranch(TableName.MAIN_BRANCH))
                .filter(entry -> entry.isAt(table.paths().root()));
    }

    @Override
    public void close() {
        client.close();
    }
}
