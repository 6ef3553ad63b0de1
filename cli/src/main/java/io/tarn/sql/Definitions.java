package io.tarn.sql;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.catalog.CatalogErrors;
import io.tarn.internal.catalog.SystemDatabase;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.sql.engine.Columns;
import io.tarn.sql.engine.Query;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Name;
import io.tarn.sql.parse.Statement;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Creates and drops databases and tables. Each method returns a sentence about what it did. */
final class Definitions {
    private final Execution execution;
    private final Catalog catalog;
    private final Names names;

    Definitions(Execution execution) {
        this.execution = execution;
        this.catalog = execution.catalog();
        this.names = execution.names();
    }

    String createDatabase(Statement.CreateDatabase create) {
        Optional<String> existing = names.findDatabase(create.name().last());
        if (existing.isPresent()) {
            return alreadyExists("Database " + existing.get(), create.name(), create.ifNotExists());
        }
        String created = "Created database " + create.name() + ".";
        return unlessTaken(create.ifNotExists(), "Database " + create.name(), () -> {
            catalog.createDatabase(create.name().last(), create.properties());
            return created;
        });
    }

    String alterDatabase(Statement.AlterDatabase alter) {
        String database = names.database(alter.name());
        if (database.equals(TableName.DEFAULT_DATABASE) && !catalog.databaseExists(database)) {
            catalog.createDatabase(database);
        }
        catalog.alterDatabase(database, alter.updates(), alter.removals());
        return "Altered database " + database + ".";
    }

    String dropDatabase(Statement.DropDatabase drop) {
        if (drop.ifExists() && names.findDatabase(drop.name().last()).isEmpty()) {
            return "There is no database " + drop.name() + " to drop.";
        }
        String database = names.database(drop.name());
        if (database.equals(SystemDatabase.NAME)) {
            throw SystemDatabase.readOnly();
        }
        if (!drop.cascade() && !names.tables(database).isEmpty()) {
            throw drop.name()
                    .locate(TarnException.invalidArgument(
                            "Database " + database + " has tables. Drop them first, or add CASCADE to drop them too."));
        }
        if (catalog.databaseExists(database) && drop.cascade()) {
            catalog.dropDatabaseCascade(database);
        } else if (catalog.databaseExists(database)) {
            catalog.dropDatabase(database);
        }
        if (database.equals(names.currentDatabase())) {
            names.use(TableName.DEFAULT_DATABASE);
        }
        return "Dropped database " + database + ".";
    }

    String dropTable(Statement.DropTable drop) {
        if (drop.ifExists() && names.findTable(drop.name()).isEmpty()) {
            return "There is no table " + drop.name() + " to drop.";
        }
        TableName name = names.table(drop.name());
        catalog.dropTable(name);
        return "Dropped table " + name + ".";
    }

    String createTable(Statement.CreateTable create) {
        Optional<TableName> existing = names.findTable(create.name());
        if (existing.isPresent()) {
            return alreadyExists("Table " + existing.get(), create.name(), create.ifNotExists());
        }
        Optional<TableName> view = names.findView(create.name());
        if (view.isPresent()) {
            throw create.name().locate(CatalogErrors.taken("view", view.get()));
        }
        TableName name = names.newTable(create.name());
        Fragment query = create.query();
        return unlessTaken(create.ifNotExists(), "Table " + name, () -> {
            if (query != null) {
                return createFromQuery(name, create, query);
            }
            catalog.createTable(name, definition(create, RowType.of(create.columns())));
            return "Created table " + name + ".";
        });
    }

    private String createFromQuery(TableName name, Statement.CreateTable create, Fragment text) {
        try (Query query = execution.plan(text)) {
            Columns columns = execution.start(query);
            return catalog.createFilledTable(name, definition(create, columns.storedType()), table -> {
                try (Write write = new Write(execution, table)) {
                    write.addAll(
                            query,
                            BatchCast.byPosition(columns.type(), table.schema().columns()));
                    return "Created table " + name + " with " + write.commit(table.newCommit()) + ".";
                }
            });
        }
    }

    private static TableDefinition definition(Statement.CreateTable create, RowType columns) {
        return new TableDefinition(
                columns,
                columnNames(columns, create.primaryKey()),
                columnNames(columns, create.partitionKeys()),
                create.options(),
                create.comment());
    }

    private static List<String> columnNames(RowType columns, List<Name> written) {
        return written.stream()
                .map(name -> columns.field(Names.column(columns, name)).name())
                .toList();
    }

    /** Another process may take the name between the look and the creation. */
    static String unlessTaken(boolean ifNotExists, String what, Supplier<String> creation) {
        try {
            return creation.get();
        } catch (TarnException e) {
            if (ifNotExists && e.code() == ErrorCode.ALREADY_EXISTS) {
                return what + " already exists.";
            }
            throw e;
        }
    }

    static String alreadyExists(String what, Name name, boolean tolerated) {
        if (!tolerated) {
            throw name.locate(new TarnException(
                    ErrorCode.ALREADY_EXISTS, what + " already exists. Choose another name, or add IF NOT EXISTS."));
        }
        return what + " already exists.";
    }
}
