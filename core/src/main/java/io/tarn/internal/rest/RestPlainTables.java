package io.tarn.internal.rest;

import io.tarn.error.TarnException;
import io.tarn.internal.catalog.PlainTables;
import io.tarn.internal.catalog.StoredForm;
import io.tarn.internal.formattable.TableHost;
import io.tarn.internal.schema.PlainSchemas;
import io.tarn.internal.store.Environment;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.DelegatingStorage;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.table.Table;
import java.util.List;
import java.util.Map;

/** Opens format and object tables, of which the server has the only description. */
public final class RestPlainTables {
    private RestPlainTables() {}

    /** @param granted reaches the table's directory; the environment's own storage reaches the custom locations of partitions */
    static Table open(TableName name, BoundTable table, Environment environment, Storage granted) {
        TableEntry entry = table.entry();

        Storage storage = new DelegatingStorage() {
            @Override
            protected Storage of(Location location) {
                return entry.location().contains(location) ? granted : environment.storage();
            }
        };
        return open(name, entry, environment.with(storage), new RestTableHost(table, environment.clock()));
    }

    public static Table open(TableName name, TableEntry entry, Environment environment, TableHost host) {
        TableSchema schema = StoredForm.meaningOf(stored(entry));
        return PlainTables.open(
                name,
                location(name, entry),
                entry.isExternal()
                        ? schema.withOptions(
                                Map.of(PlainSchemas.PATH, entry.location().path()))
                        : schema,
                environment,
                host);
    }

    /** A server may have adopted the table from a warehouse, where the files lie beside their description. */
    static Location location(TableName name, TableEntry entry) {
        TableSchema stored = stored(entry);
        if (StoredForm.meaningOf(stored).options().containsKey(PlainSchemas.PATH)) {
            throw TarnException.unsupported(
                    "Cannot load " + name
                            + ": it names a 'path' that the server has not allowed. Drop it, and create it again through the server.");
        }
        return StoredForm.locate(entry.location(), stored);
    }

    private static TableSchema stored(TableEntry entry) {
        TableDefinition definition = entry.definition();
        return new TableSchema(
                0,
                definition.columns(),
                0,
                List.of(),
                definition.partitionKeys(),
                definition.options(),
                definition.comment(),
                0);
    }
}
