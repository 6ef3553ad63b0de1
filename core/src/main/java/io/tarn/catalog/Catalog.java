package io.tarn.catalog;

import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import java.util.List;
import java.util.function.Function;

/**
 * Databases and their tables. Thread-safe. A missing name is a {@link io.tarn.error.TarnException} with the code
 * {@code NOT_FOUND}, and a taken one has {@code ALREADY_EXISTS}.
 */
public interface Catalog extends AutoCloseable {
    /** In order of name. */
    List<String> listDatabases();

    boolean databaseExists(String database);

    void createDatabase(String database);

    /** Drops a database that has no tables. */
    void dropDatabase(String database);

    /** Drops a database with its tables. */
    void dropDatabaseCascade(String database);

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

    @Override
    void close();
}
