package io.tarn.server.catalog;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.rest.wire.DefinitionJson;
import io.tarn.internal.schema.SchemaEditor;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.table.Alteration;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableSchema;
import io.tarn.server.access.Caller;
import io.tarn.server.database.JsonText;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.http.ApiException;
import io.tarn.snapshot.Tag;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and changes the schemas of tables. */
public final class TableDefinitions {
    private final ServerDatabase database;
    private final Entries entries;
    private final Guards guards;

    public TableDefinitions(ServerDatabase database, Entries entries, Guards guards) {
        this.database = database;
        this.entries = entries;
        this.guards = guards;
    }

    /** A schema as an entry holds it: the protocol's, with its id. */
    static String text(TableSchema schema) {
        Map<String, @Nullable Object> tree = DefinitionJson.toTree(schema);
        tree.put("id", schema.id());
        tree.put("highestFieldId", schema.highestFieldId());
        return JsonText.write(tree);
    }

    /** The newest schema in a directory. One with types that Tarn lacks is passed on as it is. */
    static Optional<String> stored(Storage storage, Location root) {
        SchemaStore schemas = new SchemaStore(storage, root);
        try {
            return schemas.latest().map(TableDefinitions::text);
        } catch (TarnException e) {
            if (e.code() != ErrorCode.UNSUPPORTED) {
                throw e;
            }
            return HostedTable.readJson(
                            storage,
                            schemas.location(Arrays.stream(schemas.ids()).max().orElse(0)))
                    .map(json -> JsonText.write(json.toMap()));
        }
    }

    /** The current schema. One look at storage shows whether a crash or another program has left the database's copy behind. */
    public JsonObject current(HostedTable table) {
        if (!table.isMain()) {
            return JsonText.object(stored(table.storage(), table.root())
                    .orElseThrow(() -> ApiException.missing("TABLE", table.name())));
        }
        JsonObject copy = table.entry().json();
        if (!table.entry().hasSnapshots()) {
            return copy;
        }
        long id = copy.number("id", -1);
        return id >= 0 && !table.storage().fileExists(table.schemas().location(id + 1))
                ? copy
                : refresh(table.entry().authorship().updatedBy(), table);
    }

    private JsonObject refresh(String author, HostedTable table) {
        while (true) {
            Entry entry = entries.reload(table.entry());
            Optional<String> newest = stored(table.storage(), table.location());
            if (newest.isEmpty()) {
                return entry.json();
            }
            if (newest.get().equals(entry.definition()) || entries.redefine(author, entry, newest.get())) {
                return JsonText.object(newest.get());
            }
        }
    }

    public void alter(Caller caller, HostedTable table, List<SchemaChange> changes) {
        if (!table.entry().hasSnapshots()) {
            entries.edit(
                    caller,
                    table.entry(),
                    json -> JsonText.parse(text(PlainTables.altered(
                            table.entry().tableType(), check(table, schemaOf(json), changes), changes))));
            return;
        }
        Table current;
        do {
            current = table.open();
            check(table, current.schema(), changes);
        } while (!Alteration.attempt(current, changes));
        refresh(caller.name(), table);
    }

    private TableSchema check(HostedTable table, TableSchema schema, List<SchemaChange> changes) {
        ColumnErrors.check(schema, changes);
        if (table.entry().guarded()) {
            guards.checkKeepsColumns(
                    table.entry(),
                    schema.columns(),
                    SchemaEditor.apply(schema, changes, 0).columns());
        }
        return schema;
    }

    static TableSchema schemaOf(JsonObject json) {
        TableDefinition definition = DefinitionJson.definition(json);
        return new TableSchema(
                json.number("id", 0),
                definition.columns(),
                (int) json.number("highestFieldId"),
                definition.primaryKey(),
                definition.partitionKeys(),
                definition.options(),
                definition.comment(),
                0);
    }

    /** Empties a Paimon table and gives it another schema. Its history stays. */
    void replace(Caller caller, HostedTable table, TableSchema first) {
        database.withTableLocked(table.entry().id(), () -> {
            Table old = table.open();
            if (!old.schema().partitionKeys().equals(first.partitionKeys())
                    || !old.schema()
                            .partitionType()
                            .children()
                            .equals(first.partitionType().children())) {
                throw TarnException.invalidArgument(
                        "Cannot replace " + table.name() + " with other partition keys. Drop it and create it again.");
            }
            old.newCommit().overwrite(Predicate.and()).commit();
            if (!table.schemas().publish(SchemaFactory.replacing(old.schema(), first))) {
                throw new TarnException(
                        ErrorCode.COMMIT_CONFLICT,
                        table.name() + " was emptied, but somebody altered it before it was replaced. Try again.");
            }
            return refresh(caller.name(), table);
        });
    }

    /** Deletes the schemas after one, if nothing uses them. */
    public void rollBack(Caller caller, HostedTable table, long schemaId) {
        SchemaStore schemas = table.schemas();
        TableSchema target = schemas.find(schemaId).orElseThrow(() -> ApiException.missing("SCHEMA", schemaId));
        guards.checkKeepsColumns(table.entry(), table.open().schema().columns(), target.columns());
        rewriteSchemas(caller, table, () -> {
            SnapshotStore snapshots = table.snapshots();
            Stream.concat(
                            Arrays.stream(snapshots.ids())
                                    .mapToObj(snapshots::find)
                                    .flatMap(Optional::stream),
                            table.tags().list().stream().map(Tag::snapshot))
                    .filter(snapshot -> snapshot.schemaId() > schemaId)
                    .findFirst()
                    .ifPresent(snapshot -> {
                        throw TarnException.invalidArgument(
                                "Cannot go back to schema " + schemaId + ": snapshot " + snapshot.id() + " uses schema "
                                        + snapshot.schemaId() + ". Roll the table back first.");
                    });
            long[] ids = schemas.ids();
            for (int i = ids.length - 1; ids[i] > schemaId; i--) {
                table.storage().delete(schemas.location(ids[i]));
            }
        });
    }

    /** Runs work that deletes or replaces schema files. The copy loses its id first, so that after a crash it is read again. */
    public void rewriteSchemas(Caller caller, HostedTable table, Runnable work) {
        database.withTableLocked(table.entry().id(), () -> {
            entries.edit(caller, table.entry(), json -> {
                Map<String, @Nullable Object> tree = json.toMap();
                tree.remove("id");
                return tree;
            });
            work.run();
            return refresh(caller.name(), table);
        });
    }
}
