package io.tarn.server.catalog;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogNames;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.schema.TableName;
import io.tarn.server.access.Caller;
import io.tarn.server.access.Grants;
import io.tarn.server.access.ResourceType;
import io.tarn.server.catalog.Databases.Database;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.database.Sql;
import io.tarn.server.http.ApiException;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of tables, views and functions. Tables and views share a namespace. */
public final class Entries {
    /** How long what was dropped can be restored. */
    public static final Duration RETENTION = Duration.ofDays(7);

    private final ServerDatabase database;
    private final Grants grants;
    private final Clock clock;

    public Entries(ServerDatabase database, Grants grants, Clock clock) {
        this.database = database;
        this.grants = grants;
        this.clock = clock;
    }

    public Optional<Entry> find(String catalog, ResourceType category, TableName name) {
        return database.find(
                        Entry::of,
                        "SELECT * FROM entries WHERE catalog = ? AND database_name = ? AND name = ? AND namespace = ?",
                        catalog,
                        name.database(),
                        name.table(),
                        namespace(category))
                .filter(entry -> entry.category() == category);
    }

    public Entry get(String catalog, ResourceType category, TableName name) {
        return find(catalog, category, name).orElseThrow(() -> ApiException.missing(category.name(), name));
    }

    /** A table that is not dropped. */
    public Entry table(String catalog, String id) {
        return database.find(
                        Entry::of,
                        "SELECT * FROM entries WHERE id = ? AND catalog = ? AND category = 'TABLE' AND name IS NOT NULL",
                        id,
                        catalog)
                .orElseThrow(() -> ApiException.missing("TABLE", id));
    }

    /** Creates a view or a function. */
    public void create(Caller caller, Database home, ResourceType category, String name, Object definition) {
        add(
                caller,
                new Entry(
                        Uuids.next(),
                        home.catalog(),
                        home.id(),
                        checked(new TableName(home.name(), name)),
                        category,
                        "",
                        null,
                        Entry.Origin.OWN,
                        Json.text(definition),
                        false,
                        false,
                        0,
                        Authorship.of(caller, clock),
                        null),
                null);
    }

    /** @param pendingName the name that a staged table is to get */
    void add(Caller caller, Entry entry, @Nullable String pendingName) {
        ApiException.about(
                entry.category().name(),
                entry.name(),
                () -> database.transaction(sql -> {
                    if (!insert(sql, entry, pendingName)) {
                        throw ApiException.taken(entry.category().name(), entry.name());
                    }
                    grants.addForCreator(sql, caller, entry.resource());
                    return true;
                }));
    }

    /** Returns false if its name or location was taken. */
    static boolean insert(Sql sql, Entry entry, @Nullable String pendingName) {
        Authorship by = entry.authorship();
        boolean isNew = sql.update(
                        "INSERT INTO entries (id, catalog, database_id, database_name, namespace, name, pending_name, category, table_type, location, origin, definition,"
                                + " created_by, created_at, updated_by, updated_at, purge_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                        entry.id(),
                        entry.catalog(),
                        entry.databaseId(),
                        entry.name().database(),
                        namespace(entry.category()),
                        entry.name().table(),
                        pendingName,
                        entry.category(),
                        entry.tableType(),
                        entry.location() == null ? null : entry.location().path(),
                        entry.origin(),
                        entry.definition(),
                        by.createdBy(),
                        by.createdAt(),
                        by.updatedBy(),
                        by.updatedAt(),
                        entry.purgeAtMillis())
                > 0;
        // A table that the server makes is empty until its first commit.
        if (isNew && entry.origin() != Entry.Origin.OWN && entry.isMaintained()) {
            ChangeMarks.mark(sql, entry.id(), by.createdAt());
        }
        return isNew;
    }

    String pendingName(Entry staged) {
        return database.find(
                        row -> row.text("pending_name"), "SELECT pending_name FROM entries WHERE id = ?", staged.id())
                .orElseThrow(() -> ApiException.missing("TABLE", staged.name()));
    }

    /** Refuses a name that such an entry cannot get. */
    public void requireFree(Entry entry, TableName name) {
        checked(name);
        if (database.exists(
                "SELECT 1 FROM entries WHERE catalog = ? AND database_name = ? AND name = ? AND namespace = ?",
                entry.catalog(),
                name.database(),
                name.table(),
                namespace(entry.category()))) {
            throw ApiException.taken(entry.category().name(), name);
        }
    }

    /** Gives a new name to an entry that is live, staged or dropped, unless it has changed its state since it was read. */
    public void name(Caller caller, Entry entry, Database home, String name) {
        name(database, caller, entry, home, name);
    }

    void name(Sql sql, Caller caller, Entry entry, Database home, String name) {
        TableName full = checked(new TableName(home.name(), name));
        try {
            if (sql.update(
                            "UPDATE entries SET database_id = ?, database_name = ?, name = ?, pending_name = NULL, purge_at = NULL, updated_by = ?, updated_at = ? WHERE id = ? AND COALESCE(purge_at, -1) = ?",
                            home.id(),
                            home.name(),
                            name,
                            caller.name(),
                            clock.millis(),
                            entry.id(),
                            Objects.requireNonNullElse(entry.purgeAtMillis(), -1L))
                    == 0) {
                throw ApiException.missing(entry.category().name(), entry.name());
            }
        } catch (TarnException e) {
            throw e.code() == ErrorCode.ALREADY_EXISTS
                    ? ApiException.taken(entry.category().name(), full)
                    : e;
        }
    }

    /** Changes a definition, starting again if somebody else changes it first. */
    public void edit(Caller caller, Entry entry, Function<JsonObject, Object> edit) {
        Entry current = entry;
        while (!redefine(caller.name(), current, Json.text(edit.apply(current.json())))) {
            current = reload(entry);
        }
    }

    Entry reload(Entry entry) {
        return database.find(Entry::of, "SELECT * FROM entries WHERE id = ? AND name IS NOT NULL", entry.id())
                .orElseThrow(() -> ApiException.missing(entry.category().name(), entry.name()));
    }

    /** Returns false if the definition has changed since the entry was read. */
    boolean redefine(String author, Entry entry, String definition) {
        if (entry.hasSnapshots()) {
            ChangeMarks.mark(database, entry.id(), clock.millis());
        }
        return database.update(
                        "UPDATE entries SET definition = ?, version = version + 1, updated_by = ?, updated_at = ? WHERE id = ? AND version = ?",
                        definition,
                        author,
                        clock.millis(),
                        entry.id(),
                        entry.version())
                > 0;
    }

    /** Takes an entry's name away. It keeps its files, grants and policies until it is purged. */
    public void drop(Caller caller, Entry entry) {
        if (entry.isStaged()) {
            // Nobody has seen it, so it is not to be restored.
            database.update(
                    "UPDATE entries SET name = NULL, purge_at = 0 WHERE id = ? AND purge_at IS NOT NULL AND name IS NOT NULL",
                    entry.id());
        } else if (drop(database, caller, clock, "id", entry.id()) == 0) {
            throw ApiException.missing(entry.category().name(), entry.name());
        }
    }

    static int drop(Sql sql, Caller caller, Clock clock, String column, String id) {
        long now = clock.millis();
        return sql.update(
                "UPDATE entries SET pending_name = name, name = NULL, purge_at = ?, updated_by = ?, updated_at = ? WHERE "
                        + column + " = ? AND purge_at IS NULL",
                now + RETENTION.toMillis(),
                caller.name(),
                now,
                id);
    }

    static TableName checked(TableName name) {
        if (name.table().contains("$") || name.table().startsWith(Entry.STAGED_PREFIX)) {
            throw TarnException.invalidArgument("Cannot use the name '" + name.table() + "': a $ and the prefix "
                    + Entry.STAGED_PREFIX + " are reserved. Choose another.");
        }
        return CatalogNames.checked(name);
    }

    private static String namespace(ResourceType category) {
        return category == ResourceType.FUNCTION ? "functions" : "relations";
    }
}
