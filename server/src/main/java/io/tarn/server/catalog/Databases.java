package io.tarn.server.catalog;

import io.tarn.internal.catalog.CatalogErrors;
import io.tarn.internal.catalog.CatalogNames;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.server.access.Access;
import io.tarn.server.access.Caller;
import io.tarn.server.access.Grants;
import io.tarn.server.access.Resource;
import io.tarn.server.access.ResourceType;
import io.tarn.server.database.NamePattern;
import io.tarn.server.database.Page;
import io.tarn.server.database.Paging;
import io.tarn.server.database.Query;
import io.tarn.server.database.Row;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.http.ApiException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The databases of all catalogs. */
public final class Databases {
    private final ServerDatabase database;
    private final Grants grants;
    private final Clock clock;

    public record Database(String id, String catalog, String name, Map<String, String> options, Authorship authorship) {
        private static Database of(Row row) {
            return new Database(
                    row.text("id"),
                    row.text("catalog"),
                    row.text("name"),
                    JsonObject.parse(row.text("options")).asTextMap(),
                    Authorship.of(row));
        }

        public Resource resource() {
            return new Resource(ResourceType.DATABASE, catalog, id, id, name);
        }
    }

    public Databases(ServerDatabase database, Grants grants, Clock clock) {
        this.database = database;
        this.grants = grants;
        this.clock = clock;
    }

    public Optional<Database> find(String catalog, String name) {
        return database.find(Database::of, "SELECT * FROM databases WHERE catalog = ? AND name = ?", catalog, name);
    }

    public Database get(String catalog, String name) {
        return find(catalog, name).orElseThrow(() -> ApiException.missing("DATABASE", name));
    }

    public Page<String> list(Caller caller, String catalog, NamePattern pattern, Paging paging) {
        Query query = new Query("SELECT name FROM databases WHERE catalog = ?", catalog)
                .addIfGiven("AND name > ?", paging.after());
        pattern.restrict(query, "name");
        grants.keepVisibleDatabases(query, caller, catalog);
        return paging.of(
                database.list(row -> row.text("name"), query.add("ORDER BY name LIMIT ?", paging.limit())),
                name -> name);
    }

    /** Returns false if the name was taken. */
    public boolean create(Caller caller, String catalog, String name, Map<String, String> options) {
        CatalogErrors.refuseLocation(name, options);
        Database made = new Database(
                Uuids.next(), catalog, CatalogNames.newDatabase(name), options, Authorship.of(caller, clock));
        long now = made.authorship().createdAt();
        return database.transaction(sql -> {
            boolean created = sql.update(
                            "INSERT INTO databases (id, catalog, name, options, created_by, created_at, updated_by, updated_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                            made.id(),
                            catalog,
                            name,
                            Json.text(options),
                            caller.name(),
                            now,
                            caller.name(),
                            now)
                    > 0;
            if (created) {
                grants.addForCreator(sql, caller, made.resource());
                grants.addForCreator(sql, caller, made.resource().as(ResourceType.DATABASE_ALL));
            }
            return created;
        });
    }

    /** Returns the options as they were. */
    public Map<String, String> alter(
            Caller caller, Database altered, Map<String, String> updates, List<String> removals) {
        CatalogErrors.refuseLocation(altered.name(), updates);
        return database.transaction(sql -> {
            // This locks the row.
            sql.update(
                    "UPDATE databases SET updated_by = ?, updated_at = ? WHERE id = ?",
                    caller.name(),
                    clock.millis(),
                    altered.id());
            Map<String, String> before = sql.find(Database::of, "SELECT * FROM databases WHERE id = ?", altered.id())
                    .orElseThrow(() -> ApiException.missing("DATABASE", altered.name()))
                    .options();
            Map<String, String> after = new TreeMap<>(before);
            removals.forEach(after::remove);
            after.putAll(updates);
            sql.update("UPDATE databases SET options = ? WHERE id = ?", Json.text(after), altered.id());
            return before;
        });
    }

    /** The protocol has no flag for cascading, so whatever the database holds is dropped too, and can be restored. */
    public void drop(Caller caller, Database dropped) {
        boolean mayDropAll = grants.allows(caller, dropped.resource().as(ResourceType.DATABASE_ALL), Access.DROP);
        database.transaction(sql -> {
            if (Entries.drop(sql, caller, clock, "database_id", dropped.id()) > 0 && !mayDropAll) {
                throw ApiException.forbidden("The database " + dropped.name() + " is not empty, and " + caller.name()
                        + " lacks DROP on all that it holds.");
            }
            grants.removeAllOn(sql, dropped.id());
            return sql.update("DELETE FROM databases WHERE id = ?", dropped.id());
        });
    }
}
