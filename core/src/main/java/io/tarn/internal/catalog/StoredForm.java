package io.tarn.internal.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.schema.PlainSchemas;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.schema.TableType;
import io.tarn.internal.store.Environment;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a plain table is kept where the catalog has only a schema file in a directory of its own.
 *
 * <p>Paimon must see a table there, or it would drop the database as empty. It must not see a format table, or it would read
 * the schema file as rows, and delete it in an overwrite. So the file describes an object table, which Paimon only lists,
 * and Tarn's options say the rest.
 */
public final class StoredForm {
    private static final String TYPE = "tarn.type";
    private static final String PATH = "tarn.path";
    private static final String DATA_DIRECTORY = "data";

    private StoredForm() {}

    static void refuseReserved(Map<String, String> options) {
        if (options.containsKey(TYPE) || options.containsKey(PATH)) {
            throw TarnException.invalidArgument(
                    "The options '" + TYPE + "' and '" + PATH + "' are the catalog's own. Use 'type' and 'path'.");
        }
    }

    static TableSchema of(TableSchema schema) {
        TableType type = TableType.of(schema.options());
        if (!type.isPlain()) {
            return schema;
        }
        Map<String, String> options = new LinkedHashMap<>(schema.options());
        options.put(TableType.KEY, TableType.OBJECT.value());
        if (type == TableType.FORMAT) {
            options.put(TYPE, type.value());
        }
        Optional.ofNullable(options.remove(PlainSchemas.PATH)).ifPresent(path -> options.put(PATH, path));
        return schema.withOnlyOptions(options);
    }

    /** The schema that a file stands for. */
    public static TableSchema meaningOf(TableSchema stored) {
        Map<String, String> options = new LinkedHashMap<>(stored.options());
        options.remove(PlainSchemas.PATH);
        Optional.ofNullable(options.remove(TYPE)).ifPresent(type -> options.put(TableType.KEY, type));
        Optional.ofNullable(options.remove(PATH)).ifPresent(path -> options.put(PlainSchemas.PATH, path));
        return stored.withOnlyOptions(options);
    }

    /** Where the files are, given the directory of the schema file. */
    public static Location locate(Location home, TableSchema stored) {
        String path = stored.options().get(PATH);
        return path != null
                ? CatalogOptions.location(path)
                : stored.options().containsKey(TYPE) ? home.child(DATA_DIRECTORY) : home;
    }

    /** Paimon's {@code path} is a user's, or else the table's own place in the warehouse, which a rename outdates. */
    private static TableSchema withPaimonsPath(Location home, TableSchema stored) {
        return Optional.ofNullable(stored.options().get(PlainSchemas.PATH))
                .map(CatalogOptions::location)
                .filter(path -> !path.equals(home)
                        && !(path.parent().name().endsWith(WarehouseFiles.DATABASE_SUFFIX)
                                && path.parent().parent().equals(home.parent().parent())))
                .map(path -> stored.withOptions(Map.of(PATH, path.path())))
                .orElse(stored);
    }

    /** Opens a table of any type by its schema file, if there is one. */
    static Optional<Table> open(TableName name, Location home, Environment environment, Runnable checkNamed) {
        SchemaStore schemas = new SchemaStore(environment.storage(), home);
        return schemas.latest().map(stored -> {
            if (!TableType.of(stored.options()).isPlain()) {
                return StoredTable.of(TableStore.open(name, home, schemas, stored, environment));
            }
            TableSchema own = withPaimonsPath(home, stored);
            return PlainTables.open(name, locate(home, own), meaningOf(own), environment, () -> {
                checkNamed.run();
                if (schemas.ids().length == 0 || !schemas.find(stored.id()).equals(Optional.of(stored))) {
                    throw CatalogErrors.gone(name);
                }
            });
        });
    }

    /** Publishes the next schema of a plain table. Returns false if another came first. */
    static boolean alter(TableName name, Location home, List<SchemaChange> changes, Environment environment) {
        SchemaStore schemas = new SchemaStore(environment.storage(), home);
        TableSchema stored = schemas.latest().orElseThrow(() -> CatalogErrors.noFiles(name, home));
        TableSchema next = of(PlainTables.altered(name, meaningOf(stored), changes, environment.clock()));
        String paimonsPath = stored.options().get(PlainSchemas.PATH);
        return schemas.publish(paimonsPath == null ? next : next.withOptions(Map.of(PlainSchemas.PATH, paimonsPath)));
    }
}
