package io.tarn.server.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.catalog.WarehouseFiles;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.server.access.Access;
import io.tarn.server.access.Caller;
import io.tarn.server.access.Grants;
import io.tarn.server.access.ResourceType;
import io.tarn.server.catalog.Databases.Database;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.http.ApiException;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Creates tables. Each is first <i>staged</i>: it has a row under a temporary name, and then gets its files. Giving it
 * its name is the one step that makes it appear. What a crash leaves staged is purged.
 */
public final class NewTables {
    private static final int MAX_DIRECTORY_NAME = 60;
    private static final Pattern UNSAFE_IN_DIRECTORY = Pattern.compile("[^A-Za-z0-9_-]");

    private final ServerDatabase database;
    private final Databases databases;
    private final Entries entries;
    private final Rewrites rewrites;
    private final ExternalLocations externalLocations;
    private final Grants grants;

    public NewTables(
            ServerDatabase database,
            Databases databases,
            Entries entries,
            Rewrites rewrites,
            ExternalLocations externalLocations,
            Grants grants) {
        this.database = database;
        this.databases = databases;
        this.entries = entries;
        this.rewrites = rewrites;
        this.externalLocations = externalLocations;
        this.grants = grants;
    }

    /** A directory's name has only characters that mean nothing special in a URI or an access policy. */
    public static Location directoryOf(HostedCatalog catalog, String database) {
        return catalog.settings().warehouse().child(plain(database) + ".db");
    }

    private static String plain(String name) {
        return UNSAFE_IN_DIRECTORY
                .matcher(name.substring(0, Math.min(name.length(), MAX_DIRECTORY_NAME)))
                .replaceAll("_");
    }

    public void create(Caller caller, HostedCatalog catalog, Database home, String name, TableDraft draft) {
        Entry staged = stage(caller, catalog, new TableName(home.name(), name), draft);
        orAbandon(caller, staged, () -> {
            new Revivals(catalog).note(staged);
            entries.name(caller, staged, home, name);
        });
    }

    /** Makes an external table of a Paimon table that lies at an allowed location. */
    public void register(Caller caller, HostedCatalog catalog, Database home, String name, String path) {
        Location location = externalLocations.admit(catalog, path);
        if (new SchemaStore(catalog.environment().storage(), location).ids().length == 0) {
            throw TarnException.invalidArgument("There is no Paimon table in " + location + ".");
        }
        create(caller, catalog, home, name, TableDraft.at(path));
    }

    /** Makes a table that only its temporary name reaches. Its database need not exist yet. */
    public Entry stage(Caller caller, HostedCatalog catalog, TableName name, TableDraft draft) {
        Entries.checked(name);
        if (entries.find(catalog.name(), ResourceType.TABLE, name).isPresent()) {
            throw ApiException.taken("TABLE", name);
        }
        return stage(caller, catalog, name, draft, draft.path());
    }

    private Entry stage(Caller caller, HostedCatalog catalog, TableName name, TableDraft draft, @Nullable String path) {
        String id = Uuids.next();
        String type = draft.type();
        Location location = path == null
                ? directoryOf(catalog, name.database()).child(plain(name.table()) + "-" + id)
                : externalLocations.admit(catalog, path);
        Storage storage = catalog.environment().storage();
        SchemaStore schemas = new SchemaStore(draft.types().translating(storage), location);
        Optional<String> existing = path != null && Entry.hasSnapshots(type)
                ? TableDefinitions.stored(storage, location)
                : Optional.empty();
        existing.ifPresent(found -> draft.checkMatches(location, JsonObject.parse(found)));
        TableSchema schema = existing.isPresent() ? null : draft.firstSchema(catalog);
        Clock clock = catalog.environment().clock();
        Entry entry = new Entry(
                id,
                catalog.name(),
                null,
                new TableName(name.database(), Entry.STAGED_PREFIX + id),
                ResourceType.TABLE,
                type,
                location,
                path == null ? Entry.Origin.OWN : Entry.Origin.EXTERNAL,
                schema == null
                        ? existing.orElseThrow()
                        : Json.text(draft.types()
                                .reveal(TableDefinitions.json(schema))
                                .toMap()),
                false,
                false,
                0,
                Authorship.of(caller, clock),
                clock.millis() + Entries.RETENTION.toMillis());
        if (path != null) {
            // A dropped external table gives up its place to a new one.
            database.update(
                    "DELETE FROM entries WHERE location IN (?) AND name IS NULL AND origin = 'EXTERNAL'",
                    Places.spellings(location));
        }
        entries.add(caller, entry, name.table());
        orAbandon(caller, entry, () -> {
            if (!entry.hasSnapshots()) {
                storage.createDirectory(location);
            } else if (schema != null) {
                publishFirst(schemas, schema, storage, entry);
            }
        });
        return entry;
    }

    private static void publishFirst(SchemaStore schemas, TableSchema schema, Storage storage, Entry entry) {
        if (entry.origin() == Entry.Origin.EXTERNAL) {
            new WarehouseFiles(storage).requireFree(entry.name(), schemas.root());
        }
        if (!schemas.publish(schema) && !schemas.find(0).equals(Optional.of(schema))) {
            throw TarnException.invalidArgument(
                    "Another table has just appeared in " + schemas.root() + ". Try again.");
        }
    }

    /** Gives a staged table its name. */
    public void publish(Caller caller, HostedCatalog catalog, Entry staged) {
        String name = staged.name().database();
        requireMayCreate(caller, catalog, name);
        boolean isOwn = databases.find(catalog.name(), name).isEmpty()
                && databases.create(caller, catalog.name(), name, Map.of());
        Database home = databases.get(catalog.name(), name);
        if (!isOwn) {
            grants.require(caller, home.resource(), Access.CREATETABLE);
        }
        String table = entries.pendingName(staged);
        entries.requireFree(staged, new TableName(name, table));
        new Revivals(catalog).note(staged);
        entries.name(caller, staged, home, table);
    }

    /** Requires the right to make a table in a database, or if that is missing, to make the database. */
    public void requireMayCreate(Caller caller, HostedCatalog catalog, String database) {
        databases
                .find(catalog.name(), database)
                .ifPresentOrElse(
                        home -> grants.require(caller, home.resource(), Access.CREATETABLE),
                        () -> grants.require(caller, catalog.resource(), Access.CREATEDATABASE));
    }

    /** A Paimon table keeps its id and history. Otherwise the old table is dropped in the step in which the new one appears. */
    public void replace(Caller caller, HostedTable old, TableDraft draft) {
        if (old.entry().guarded() || draft.path() != null) {
            throw TarnException.invalidArgument("Cannot replace " + old.name()
                    + ": it has had policies, or the new table has a 'path'. Drop it and create it again.");
        }
        if (old.entry().hasSnapshots() && old.entry().tableType().equals(draft.type())) {
            rewrites.replace(caller, old, draft);
            return;
        }
        Database home = databases.get(old.entry().catalog(), old.name().database());
        grants.require(caller, home.resource(), Access.CREATETABLE);
        Entry staged = stage(caller, old.catalog(), old.name(), draft, null);
        orAbandon(caller, staged, () -> new Revivals(old.catalog()).note(staged));
        orAbandon(
                caller,
                staged,
                () -> database.transaction(sql -> {
                    Entries.drop(
                            sql,
                            caller,
                            old.catalog().environment().clock(),
                            "id",
                            old.entry().id());
                    entries.name(sql, caller, staged, home, old.name().table());
                    return true;
                }));
    }

    private void orAbandon(Caller caller, Entry staged, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            entries.drop(caller, staged);
            throw e;
        }
    }
}
