package io.tarn.flink.catalog;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.cluster.CatalogHandle;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.flink.procedure.ClusterCall;
import io.tarn.flink.procedure.ProcedureClasses;
import io.tarn.internal.catalog.SystemDatabase;
import io.tarn.internal.table.StoredTable;
import io.tarn.predicate.Predicate;
import io.tarn.procedure.Procedures;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.schema.View;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogDatabase;
import org.apache.flink.table.catalog.CatalogDatabaseImpl;
import org.apache.flink.table.catalog.CatalogPartition;
import org.apache.flink.table.catalog.CatalogPartitionImpl;
import org.apache.flink.table.catalog.CatalogPartitionSpec;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedCatalogView;
import org.apache.flink.table.catalog.TableChange;
import org.apache.flink.table.catalog.exceptions.DatabaseAlreadyExistException;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.PartitionAlreadyExistsException;
import org.apache.flink.table.catalog.exceptions.PartitionNotExistException;
import org.apache.flink.table.catalog.exceptions.ProcedureNotExistException;
import org.apache.flink.table.catalog.exceptions.TableAlreadyExistException;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.procedures.Procedure;

/** Binds Flink's catalog calls to one of Tarn's catalogs. */
public final class TarnCatalog extends CatalogWithoutExtras {
    private static final String COMMENT = "comment";

    private final CatalogHandle handle;
    private final Catalog catalog;

    public TarnCatalog(String name, String defaultDatabase, Map<String, String> options) {
        super(name, defaultDatabase);
        handle = new CatalogHandle(options);
        catalog = Tarn.catalog(options);
    }

    static TableName nameOf(ObjectPath path) {
        return new TableName(path.getDatabaseName(), path.getObjectName());
    }

    /** Runs an action, and tells whether it was refused for the given reason. */
    private static boolean isRefused(ErrorCode reason, Runnable action) {
        try {
            action.run();
            return false;
        } catch (TarnException e) {
            if (e.code() != reason) {
                throw e;
            }
            return true;
        }
    }

    @Override
    public void open() {
        if (!catalog.databaseExists(getDefaultDatabase())) {
            // A caller who may not create it can still use the other databases.
            isRefused(
                    ErrorCode.ACCESS_DENIED,
                    () -> isRefused(ErrorCode.ALREADY_EXISTS, () -> catalog.createDatabase(getDefaultDatabase())));
        }
    }

    @Override
    public void close() {
        catalog.close();
    }

    @Override
    public Optional<Factory> getFactory() {
        return Optional.of(new TarnTableFactory(catalog, handle));
    }

    @Override
    public List<String> listDatabases() {
        return catalog.listDatabases();
    }

    @Override
    public boolean databaseExists(String database) {
        return catalog.databaseExists(database);
    }

    private void requireDatabase(String database) throws DatabaseNotExistException {
        if (!databaseExists(database)) {
            throw new DatabaseNotExistException(getName(), database);
        }
    }

    @Override
    public CatalogDatabase getDatabase(String database) throws DatabaseNotExistException {
        requireDatabase(database);
        Map<String, String> properties = new HashMap<>(catalog.databaseProperties(database));
        return new CatalogDatabaseImpl(properties, properties.remove(COMMENT));
    }

    private static Map<String, String> propertiesOf(CatalogDatabase database) {
        Map<String, String> properties = new HashMap<>(database.getProperties());
        if (database.getComment() != null && !database.getComment().isEmpty()) {
            properties.putIfAbsent(COMMENT, database.getComment());
        }
        return properties;
    }

    @Override
    public void createDatabase(String name, CatalogDatabase database, boolean ifNotExists)
            throws DatabaseAlreadyExistException {
        if (!(ifNotExists && databaseExists(name))
                && isRefused(ErrorCode.ALREADY_EXISTS, () -> catalog.createDatabase(name, propertiesOf(database)))
                && !ifNotExists) {
            throw new DatabaseAlreadyExistException(getName(), name);
        }
    }

    @Override
    public void dropDatabase(String database, boolean ifExists, boolean cascade) throws DatabaseNotExistException {
        if (ifExists && !databaseExists(database)) {
            return;
        }
        requireDatabase(database);
        if (cascade) {
            catalog.dropDatabaseCascade(database);
        } else {
            catalog.dropDatabase(database);
        }
    }

    @Override
    public void alterDatabase(String name, CatalogDatabase altered, boolean ifExists) throws DatabaseNotExistException {
        if (ifExists && !databaseExists(name)) {
            return;
        }
        Map<String, String> before = propertiesOf(getDatabase(name));
        Map<String, String> updates = propertiesOf(altered);
        Set<String> removals = new HashSet<>(before.keySet());
        removals.removeAll(updates.keySet());
        updates.entrySet().removeAll(before.entrySet());
        catalog.alterDatabase(name, updates, removals);
    }

    @Override
    public List<String> listTables(String database) throws DatabaseNotExistException {
        return Stream.concat(listViews(database).stream(), catalog.listTables(database).stream())
                .sorted()
                .toList();
    }

    @Override
    public List<String> listViews(String database) throws DatabaseNotExistException {
        requireDatabase(database);
        return catalog.views().list(database);
    }

    @Override
    public CatalogBaseTable getTable(ObjectPath path) throws TableNotExistException {
        TableSchema schema;
        try {
            schema = catalog.table(nameOf(path)).schema();
        } catch (TarnException e) {
            if (e.code() != ErrorCode.NOT_FOUND) {
                throw e;
            }
            return findView(nameOf(path))
                    .map(Definitions::toFlink)
                    .orElseThrow(() -> new TableNotExistException(getName(), path, e));
        }
        return new HintedTable(Definitions.toFlink(schema, schema.columns()).build());
    }

    /** The table with the columns that it had at a time. */
    @Override
    public CatalogBaseTable getTable(ObjectPath path, long timeMillis) throws TableNotExistException {
        if (!catalog.tableExists(nameOf(path))) {
            throw new TableNotExistException(getName(), path);
        }
        Table table = catalog.table(nameOf(path));
        Map<String, String> time = Map.of("scan.timestamp-millis", Long.toString(timeMillis));
        Scan then = table.withOptions(time).newScan();
        TableSchema schema = table instanceof StoredTable stored
                ? stored.store().schemas().read(then.snapshot().orElseThrow().schemaId())
                : table.schema();
        Map<String, String> options = new HashMap<>(getTable(path).getOptions());
        options.putAll(time);
        return new HintedTable(Definitions.toFlink(schema, then.outputType())
                .options(options)
                .snapshot(timeMillis)
                .build());
    }

    private Optional<View> findView(TableName name) {
        return name.table().contains("$") || !databaseExists(name.database())
                ? Optional.empty()
                : catalog.views().find(name);
    }

    private boolean exists(TableName name) {
        return catalog.tableExists(name) || findView(name).isPresent();
    }

    @Override
    public boolean tableExists(ObjectPath path) {
        return exists(nameOf(path));
    }

    private void requireAbsentOk(ObjectPath path, boolean ifExists) throws TableNotExistException {
        if (!ifExists) {
            throw new TableNotExistException(getName(), path);
        }
    }

    @Override
    public void createTable(ObjectPath path, CatalogBaseTable table, boolean ifNotExists)
            throws TableAlreadyExistException, DatabaseNotExistException {
        requireDatabase(path.getDatabaseName());
        if (!(ifNotExists && tableExists(path))
                && isRefused(ErrorCode.ALREADY_EXISTS, () -> create(nameOf(path), table))
                && !ifNotExists) {
            throw new TableAlreadyExistException(getName(), path);
        }
    }

    private void create(TableName name, CatalogBaseTable given) {
        if (given instanceof ResolvedCatalogTable table) {
            catalog.createTable(name, Definitions.toTarn(table));
        } else if (given instanceof ResolvedCatalogView view) {
            catalog.views().create(name, Definitions.toTarn(view, getName(), this::exists));
        } else {
            throw TarnException.unsupported("Cannot create " + name
                    + ": this catalog keeps only tables and views. Fill a table with INSERT instead.");
        }
    }

    @Override
    public void dropTable(ObjectPath path, boolean ifExists) throws TableNotExistException {
        TableName name = nameOf(path);
        if (catalog.tableExists(name)) {
            catalog.dropTable(name);
        } else if (findView(name).isPresent()) {
            catalog.views().drop(name);
        } else {
            requireAbsentOk(path, ifExists);
        }
    }

    @Override
    public void renameTable(ObjectPath path, String newName, boolean ifExists) throws TableNotExistException {
        TableName name = nameOf(path);
        if (catalog.tableExists(name)) {
            catalog.renameTable(name, new TableName(name.database(), newName));
        } else if (findView(name).isPresent()) {
            catalog.views().rename(name, new TableName(name.database(), newName));
        } else {
            requireAbsentOk(path, ifExists);
        }
    }

    /** Flink calls this for ALTER VIEW. */
    @Override
    public void alterTable(ObjectPath path, CatalogBaseTable altered, boolean ifExists) throws TableNotExistException {
        if (!tableExists(path)) {
            requireAbsentOk(path, ifExists);
        } else if (altered instanceof ResolvedCatalogView view) {
            catalog.views().createOrReplace(nameOf(path), Definitions.toTarn(view, getName(), this::exists));
        } else {
            throw TarnException.unsupported("Cannot replace the definition of " + nameOf(path)
                    + " whole. List the changes, as ALTER TABLE does.");
        }
    }

    @Override
    public void alterTable(ObjectPath path, CatalogBaseTable altered, List<TableChange> changes, boolean ifExists)
            throws TableNotExistException {
        if (altered instanceof ResolvedCatalogTable table && catalog.tableExists(nameOf(path))) {
            catalog.alterTable(
                    nameOf(path),
                    Alterations.of(catalog.table(nameOf(path)).schema(), table.getResolvedSchema(), changes));
        } else {
            alterTable(path, altered, ifExists);
        }
    }

    private PartitionSpecs partitions(ObjectPath path) {
        return new PartitionSpecs(catalog.table(nameOf(path)));
    }

    @Override
    public List<CatalogPartitionSpec> listPartitions(ObjectPath path) {
        return partitions(path).list(Predicate.and());
    }

    @Override
    public List<CatalogPartitionSpec> listPartitions(ObjectPath path, CatalogPartitionSpec partial) {
        return partitions(path).list(partial);
    }

    /** Flink then filters the whole list itself. Scans skip partitions by their own filters. */
    @Override
    public List<CatalogPartitionSpec> listPartitionsByFilter(ObjectPath path, List<Expression> filters) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean partitionExists(ObjectPath path, CatalogPartitionSpec spec) {
        return !listPartitions(path, spec).isEmpty();
    }

    @Override
    public CatalogPartition getPartition(ObjectPath path, CatalogPartitionSpec spec) throws PartitionNotExistException {
        if (!partitionExists(path, spec)) {
            throw new PartitionNotExistException(getName(), path, spec);
        }
        return new CatalogPartitionImpl(Map.of(), null);
    }

    @Override
    public void createPartition(
            ObjectPath path, CatalogPartitionSpec spec, CatalogPartition partition, boolean ifNotExists)
            throws PartitionAlreadyExistsException {
        if (!partitionExists(path, spec)) {
            partitions(path).add(spec);
        } else if (!ifNotExists) {
            throw new PartitionAlreadyExistsException(getName(), path, spec);
        }
    }

    @Override
    public void dropPartition(ObjectPath path, CatalogPartitionSpec partial, boolean ifExists)
            throws PartitionNotExistException {
        if (partitionExists(path, partial)) {
            partitions(path).drop(partial);
        } else if (!ifExists) {
            throw new PartitionNotExistException(getName(), path, partial);
        }
    }

    @Override
    public List<String> listProcedures(String database) {
        return database.equals(SystemDatabase.NAME)
                ? Procedures.all().stream().map(procedure -> procedure.name()).toList()
                : List.of();
    }

    @Override
    public Procedure getProcedure(ObjectPath path) throws ProcedureNotExistException {
        if (listProcedures(path.getDatabaseName()).stream().noneMatch(path.getObjectName()::equalsIgnoreCase)) {
            throw new ProcedureNotExistException(getName(), path);
        }
        return ProcedureClasses.bind(
                new ClusterCall(handle, getDefaultDatabase(), Procedures.named(path.getObjectName())));
    }
}
