package io.tarn.server.catalog;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.rest.wire.DefinitionJson;
import io.tarn.internal.schema.PlainSchemas;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.table.Alteration;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableSchema;
import io.tarn.server.access.Caller;
import io.tarn.server.http.ApiException;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and changes the schemas of tables. */
public final class TableDefinitions {
    private final Entries entries;
    private final Guards guards;

    public TableDefinitions(Entries entries, Guards guards) {
        this.entries = entries;
        this.guards = guards;
    }

    /** A schema as an entry holds it: the protocol's, with its id. */
    static JsonObject json(TableSchema schema) {
        Map<String, @Nullable Object> tree = DefinitionJson.toTree(schema);
        tree.put("id", schema.id());
        tree.put("highestFieldId", schema.highestFieldId());
        return JsonObject.of(tree);
    }

    /** The newest schema in a directory. */
    static Optional<String> stored(Storage storage, Location root) {
        ForeignTypes types = new ForeignTypes();
        return new SchemaStore(types.translating(storage), root)
                .latest()
                .map(schema -> Json.text(types.reveal(json(schema)).toMap()));
    }

    /** The current schema. One look at storage shows whether a crash or another program has left the database's copy behind. */
    public JsonObject current(HostedTable table) {
        if (!table.isMain()) {
            return JsonObject.parse(stored(table.storage(), table.root())
                    .orElseThrow(() -> ApiException.missing("TABLE", table.name())));
        }
        JsonObject copy = table.entry().json();
        if (!table.entry().hasSnapshots()) {
            return copy;
        }
        long id = copy.number("id");
        // Outside the server, a rollback or a fast-forward may also have removed or replaced any schema but the first.
        boolean mayBeReplaced = id > 0 && table.entry().origin() != Entry.Origin.OWN;
        return !mayBeReplaced && !table.storage().fileExists(table.schemas().location(id + 1))
                ? copy
                : refresh(table.entry().authorship().updatedBy(), table);
    }

    Entry reload(Entry entry) {
        return entries.reload(entry);
    }

    JsonObject refresh(String author, HostedTable table) {
        while (true) {
            Entry entry = entries.reload(table.entry());
            Optional<String> newest = stored(table.storage(), table.location());
            if (newest.isEmpty()) {
                return entry.json();
            }
            if (newest.get().equals(entry.definition()) || entries.redefine(author, entry, newest.get())) {
                return JsonObject.parse(newest.get());
            }
        }
    }

    /** The caller holds the table's lock. */
    public void alter(Caller caller, HostedTable table, List<?> changeTrees) {
        ForeignTypes types = new ForeignTypes();
        List<SchemaChange> changes = types.changes(changeTrees);
        if (!table.entry().hasSnapshots()) {
            entries.edit(caller, table.entry(), json -> {
                TableSchema schema = schemaOf(types.hide(json), 0);
                check(table, types, schema, changes);
                return types.reveal(json(PlainSchemas.altered(schema, changes, 0)))
                        .toMap();
            });
            return;
        }
        Table current;
        do {
            current = table.open(types);
            check(table, types, current.schema(), changes);
        } while (!Alteration.attemptForAnyClient(current, changes));
        refresh(caller.name(), table);
    }

    private void check(HostedTable table, ForeignTypes types, TableSchema schema, List<SchemaChange> changes) {
        TableSchema altered = ColumnErrors.apply(schema, changes);
        types.check(schema.columns(), altered);
        guards.checkKeepsColumns(table.entry(), schema.columns(), altered.columns());
    }

    static TableSchema schemaOf(JsonObject json, long timeMillis) {
        TableDefinition definition = DefinitionJson.definition(json);
        return new TableSchema(
                json.number("id", 0),
                definition.columns(),
                (int) json.number("highestFieldId"),
                definition.primaryKey(),
                definition.partitionKeys(),
                definition.options(),
                definition.comment(),
                timeMillis);
    }
}
