package io.tarn.internal.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.datafile.FileFormats;
import io.tarn.internal.formattable.FormatTable;
import io.tarn.internal.formattable.TableFiles;
import io.tarn.internal.formattable.TableHost;
import io.tarn.internal.objects.ObjectTable;
import io.tarn.internal.plain.PlainOptions;
import io.tarn.internal.schema.PlainSchemas;
import io.tarn.internal.schema.TableType;
import io.tarn.internal.store.Environment;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks, opens and alters format and object tables, for any catalog. */
public final class PlainTables {
    private PlainTables() {}

    static TableSchema first(TableName name, TableDefinition definition, Clock clock) {
        TableSchema schema = PlainSchemas.first(definition, clock.millis());
        check(name, schema, schema.options());
        if (schema.options().getOrDefault(PlainSchemas.PATH, "/").isBlank()) {
            throw TarnException.invalidArgument("The option 'path' is empty. Name a directory, or leave it out.");
        }
        return schema.columns().contains(TypeKind.TIMESTAMP_LTZ) ? FileFormats.withSafeDefaults(schema) : schema;
    }

    private static void check(TableName name, TableSchema schema, Map<String, String> given) {
        StoredForm.refuseReserved(given);
        PlainOptions.check(name, schema, given);
        if (TableType.of(schema.options()) == TableType.FORMAT) {
            TableFiles.check(schema);
        }
    }

    public static Table open(
            TableName name, Location location, TableSchema schema, Environment environment, TableHost host) {
        if (TableType.of(schema.options()) == TableType.FORMAT) {
            return new FormatTable(name, location, schema, environment, host);
        }
        TableSchema fixed = PlainSchemas.first(
                new TableDefinition(RowType.of(), List.of(), List.of(), schema.options(), schema.comment()),
                schema.timeMillis());
        return new ObjectTable(name, location, fixed, environment);
    }

    /** The next schema. Files are read by name or position and are never rewritten, so columns can only be added, at the end. */
    public static TableSchema altered(TableName name, TableSchema before, List<SchemaChange> changes, Clock clock) {
        for (SchemaChange change : changes) {
            if (change instanceof SchemaChange.OfField
                    && !(change instanceof SchemaChange.SetComment || change instanceof SchemaChange.SetDefault)) {
                throw TableType.of(before.options())
                        .lacks(name, "way to rename, drop, move or retype a column, since its files would be misread");
            }
        }
        TableSchema after = PlainSchemas.altered(before, changes, clock.millis());
        PlainOptions.checkKept(name, before, after);
        Map<String, String> given = new HashMap<>(after.options());
        given.entrySet().removeAll(before.options().entrySet());
        check(name, after, given);
        if (after.columns().size() > before.columns().size()) {
            TableFiles.checkShortRows(name, after);
        }
        return after;
    }
}
