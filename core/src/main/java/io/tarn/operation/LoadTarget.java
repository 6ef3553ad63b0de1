package io.tarn.operation;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table of one load, and what was created for it. */
final class LoadTarget {
    private final Catalog catalog;
    private final TableName name;
    private boolean createdDatabase;
    private @Nullable Table created;

    LoadTarget(Catalog catalog, TableName name) {
        this.catalog = catalog;
        this.name = name;
    }

    /** Creates the table, with its database. Gives nothing if somebody else has just done so. */
    Optional<Table> create(TableDefinition definition) {
        createdDatabase =
                !catalog.databaseExists(name.database()) && unlessTaken(() -> catalog.createDatabase(name.database()));
        unlessTaken(() -> created = catalog.createTable(name, definition));
        return Optional.ofNullable(created);
    }

    /** Drops what was created, unless somebody has committed to it or put a table in it meanwhile. */
    void undo() {
        if (created != null && created.latestSnapshot().isEmpty()) {
            catalog.dropTable(name);
        }
        if (createdDatabase && catalog.listTables(name.database()).isEmpty()) {
            catalog.dropDatabase(name.database());
        }
    }

    private static boolean unlessTaken(Runnable creation) {
        try {
            creation.run();
            return true;
        } catch (TarnException e) {
            if (e.code() != ErrorCode.ALREADY_EXISTS) {
                throw e;
            }
            return false;
        }
    }
}
