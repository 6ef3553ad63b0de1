package io.tarn.internal.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Brings a metastore into line with the tables that lie in storage. */
final class Registrar {
    private final Metastore metastore;
    private final Storage storage;
    private final Namespace names;
    private final WarehouseFiles files;

    Registrar(Metastore metastore, Storage storage) {
        this.metastore = metastore;
        this.storage = storage;
        names = new Namespace(metastore);
        files = new WarehouseFiles(storage);
    }

    /** Registers the tables of a scope, which is a table, a database, or empty for all. */
    List<TableName> repair(String scope) {
        List<TableName> repaired = new ArrayList<>();
        for (TableName name : tablesInStorage(scope)) {
            metastore.createDatabase(CatalogNames.newDatabase(name.database()), Map.of());
            names.changing(
                    () -> {
                        if (metastore.views().find(name).isPresent()) {
                            throw CatalogErrors.taken("view", name).at("Cannot repair the table " + name);
                        }
                        register(name, placeOf(name));
                        metastore.repairPartitions(name);
                    },
                    name);
            repaired.add(name);
        }
        return repaired;
    }

    private List<TableName> tablesInStorage(String scope) {
        if (scope.contains(".")) {
            TableName name = CatalogNames.checked(TableName.parse(scope));
            if (!files.isTable(placeOf(name))) {
                throw TarnException.notFound("Cannot repair " + name + ": there is no table in " + placeOf(name) + ".");
            }
            return List.of(name);
        }
        List<String> stored = files.listDatabases(metastore.warehouse());
        if (!scope.isEmpty() && !stored.contains(scope)) {
            names.requireDatabase(scope);
        }
        Stream<String> databases =
                scope.isEmpty() ? Stream.concat(stored.stream(), metastore.listDatabases().stream()) : Stream.of(scope);
        // Several names may mean one table, where the metastore ignores letter case.
        Map<Location, TableName> tables = new LinkedHashMap<>();
        databases
                .distinct()
                .sorted()
                .flatMap(this::namesInUse)
                .forEach(name -> tables.putIfAbsent(placeOf(name), name));
        tables.keySet().removeIf(place -> !files.isTable(place));
        return List.copyOf(tables.values());
    }

    private Stream<TableName> namesInUse(String database) {
        return Stream.concat(
                        files.listTables(metastore.locateDatabase(database)).stream(),
                        metastore.listTables(database).stream())
                .distinct()
                .sorted()
                .map(table -> new TableName(database, table));
    }

    private Location placeOf(TableName name) {
        return metastore.findTable(name).orElseGet(() -> metastore.locateNewTable(name, Map.of()));
    }

    /** Gives the metastore the latest schema in a directory. The caller holds the name's lock. */
    void register(TableName name, Location location) {
        new SchemaStore(storage, location).latest().ifPresent(schema -> metastore.register(name, location, schema));
    }
}
