package io.tarn.catalog;

import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Databases with their tables and views. Thread-safe. A missing name is a {@link io.tarn.error.TarnException} with the code
 * {@code NOT_FOUND}, and a taken one has {@code ALREADY_EXISTS}.
 */
public interface Catalog extends AutoCloseable {
    /** In order of name. */
    List<String> listDatabases();

    boolean databaseExists(String database);

    default void createDatabase(String database) {
        createDatabase(database, Map.of());
    }

    /** Properties are free text; {@code comment} describes the database. */
    void createDatabase(String database, Map<String, String> properties);

    Map<String, String> databaseProperties(String database);

    /** Removes properties, and then sets others. */
    void alterDatabase(String database, Map<String, String> updates, Set<String> removals);

    /** Drops a database that has no tables or views. */
    void dropDatabase(String database);

    /** Drops a database with its views and tables, one by one. Files that belong to none of them are never deleted. */
    default void dropDatabaseCascade(String database) {
        views().list(database).forEach(view -> views().drop(new TableName(database, view)));
        listTables(database).forEach(table -> dropTable(new TableName(database, table)));
        dropDatabase(database);
    }

    /** In order of name. */
    List<String> listTables(String database);

    boolean tableExists(TableName name);

    /** Creates a table in an existing database; the default database is created when first needed. */
    Table createTable(TableName name, TableDefinition definition);

    /**
     * Creates a table that appears, with its database if that is missing, only once {@code filling} has committed its
     * first rows. If that fails, or the name is taken meanwhile, nothing is left.
     *
     * @param filling gets a table that is valid only during the call
     * @return what {@code filling} returned
     */
    <T> T createFilledTable(TableName name, TableDefinition definition, Function<Table, T> filling);

    /** Loads a table with its current schema, a branch such as {@code t$branch_b}, or a system table such as {@code t$files}. */
    Table table(TableName name);

    default Table table(String name) {
        return table(TableName.parse(name));
    }

    /**
     * The partitions of a table or branch that hold files, each as the texts of its directories by key, in the order of
     * those texts. A table without partition keys has none.
     */
    List<Map<String, String>> listPartitions(TableName name);

    /** The retained snapshots of a table or branch, oldest first. */
    List<Snapshot> listSnapshots(TableName name);

    /**
     * Applies changes in order, to a table or a branch, and publishes the result as one new schema: all happen or none. If
     * another schema is published first, they are applied to that one. A change that would alter or lose a stored value
     * is refused; finding out may read the column.
     *
     * @return the table with its new schema
     */
    Table alterTable(TableName name, List<SchemaChange> changes);

    default Table alterTable(TableName name, SchemaChange... changes) {
        return alterTable(name, List.of(changes));
    }

    /** Renames a table in one step, perhaps into another database. Its open writers can no longer commit. */
    void renameTable(TableName name, TableName newName);

    /** Drops a table and deletes its files. */
    void dropTable(TableName name);

    Views views();

    /**
     * Registers the tables that lie in the warehouse, and brings the metastore's copies of their schemas up to date.
     *
     * @param scope a table as {@code db.t}, a database, or the empty string for everything
     * @return the tables that were found
     */
    List<TableName> repair(String scope);

    @Override
    void close();
}
