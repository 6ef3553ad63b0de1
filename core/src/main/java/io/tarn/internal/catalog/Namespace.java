package io.tarn.internal.catalog;

import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The checks on names that the tables and views of a metastore share. */
record Namespace(Metastore metastore) {
    boolean hasDatabase(String database) {
        return metastore.findDatabase(CatalogNames.database(database)).isPresent();
    }

    Map<String, String> requireDatabase(String database) {
        if (database.equals(SystemDatabase.NAME)) {
            throw SystemDatabase.readOnly();
        }
        return metastore
                .findDatabase(CatalogNames.database(database))
                .orElseThrow(
                        () -> CatalogErrors.noDatabase(database, metastore.warehouse(), metastore.listDatabases()));
    }

    /** Requires the database of something new, but creates the default one. */
    void prepareDatabase(String database) {
        if (!database.equals(TableName.DEFAULT_DATABASE)) {
            requireDatabase(database);
        } else if (!hasDatabase(database)) {
            metastore.createDatabase(database, Map.of());
        }
    }

    Location requireTable(TableName name) {
        return metastore.findTable(CatalogNames.checked(name)).orElseThrow(() -> missingTable(name));
    }

    void requireFree(TableName name) {
        if (metastore.findTable(CatalogNames.checked(name)).isPresent()) {
            throw CatalogErrors.taken("table", name);
        }
        if (metastore.views().find(name).isPresent()) {
            throw CatalogErrors.taken("view", name);
        }
    }

    /** Runs a change of names under their locks. */
    void changing(Runnable change, TableName... names) {
        Stream.of(names).forEach(CatalogNames::checked);
        new NameLocks(metastore.locks()).holding(change, names);
    }

    private TarnException missingTable(TableName name) {
        if (!name.database().equals(TableName.DEFAULT_DATABASE)) {
            requireDatabase(name.database());
        } else if (!hasDatabase(name.database())) {
            return CatalogErrors.noTable(name, metastore.warehouse(), List.of());
        }
        return metastore.views().find(name).isPresent()
                ? TarnException.notFound("There is no table " + name + ": that is a view. Name a table.")
                : CatalogErrors.noTable(name, metastore.warehouse(), metastore.listTables(name.database()));
    }
}
