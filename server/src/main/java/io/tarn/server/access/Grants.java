package io.tarn.server.access;

import io.tarn.internal.json.Json;
import io.tarn.server.database.Query;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.database.Sql;
import io.tarn.server.http.ApiException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps grants, and decides by them. Nothing is allowed without one, except to an administrator. */
public final class Grants {
    private final ServerDatabase database;
    private final Clock clock;

    public Grants(ServerDatabase database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Refuses a caller who has none of these accesses. */
    public void require(Caller caller, Resource resource, Access... anyOf) {
        if (!allows(caller, resource, anyOf)) {
            throw ApiException.forbidden(
                    caller.name() + " lacks " + anyOf[0] + " on " + resource + ". Ask for a grant.");
        }
    }

    public boolean allows(Caller caller, Resource resource, Access... anyOf) {
        List<Access> wanted =
                Stream.of(anyOf).filter(resource.type().accesses()::contains).toList();
        return caller.administrator()
                || gives(caller.wideGrants(), resource, wanted)
                || gives(narrowGrants(caller, resource), resource, wanted);
    }

    /** Whether a caller may know that something exists, and load it. */
    public boolean maySee(Caller caller, Resource resource) {
        Query query;
        if (allows(caller, resource, Access.values())) {
            return true;
        } else if (resource.type() == ResourceType.CATALOG) {
            query = ownGrants("SELECT 1 FROM grants g", caller).add("AND g.catalog = ?", resource.catalog());
        } else if (resource.type() == ResourceType.DATABASE) {
            query = new Query("SELECT 1 FROM databases WHERE id = ?", resource.id());
            keepVisibleDatabases(query, caller, resource.catalog());
        } else {
            return !columnRules(caller, resource).isEmpty();
        }
        return database.exists(query);
    }

    public void requireVisible(Caller caller, Resource resource) {
        if (!maySee(caller, resource)) {
            throw ApiException.forbidden(caller.name() + " has no access to " + resource + ". Ask for a grant.");
        }
    }

    /** The columns of a table that column grants open to a caller. */
    public List<Grant.Columns> columnRules(Caller caller, Resource table) {
        return narrowGrants(caller, table).stream()
                .map(Grant::columns)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Limits a query on {@code databases} to those that the caller has a grant on or in. */
    public void keepVisibleDatabases(Query query, Caller caller, String catalog) {
        if (!caller.administrator()
                && wideIds(caller, ResourceType.CATALOG_ALL, List.of(Access.values())).stream()
                        .noneMatch(catalog::equals)) {
            query.add(
                    "AND id IN (SELECT COALESCE(e.database_id, g.resource_id) FROM grants g LEFT JOIN entries e ON e.id = g.resource_id AND e.purge_at IS NULL"
                            + " WHERE g.principal IN (?) AND g.expires_at > ?)",
                    caller.identities(),
                    clock.millis());
        }
    }

    /** How much of each entry a listing shows. */
    public enum Detail {
        NAMES,
        DEFINITIONS
    }

    /** Limits a query on {@code entries} of one type to those that the caller may see. */
    public void keepVisibleEntries(Query query, Caller caller, String catalog, ResourceType type, Detail detail) {
        // The text of a view or a function is its content.
        Set<Access> accesses = detail == Detail.DEFINITIONS && type != ResourceType.TABLE
                ? EnumSet.of(Access.ALL, Access.SELECT)
                : type.accesses();
        if (detail == Detail.NAMES) {
            accesses.add(Access.LIST);
        }
        if (caller.administrator()
                || wideIds(caller, ResourceType.CATALOG_ALL, accesses).contains(catalog)) {
            return;
        }
        List<String> databases = new ArrayList<>(wideIds(caller, ResourceType.DATABASE_ALL, accesses));
        if (detail == Detail.NAMES) {
            databases.addAll(wideIds(caller, ResourceType.DATABASE, List.of(Access.LIST)));
        }
        // Without the OR, the planner can start from a caller's few grants rather than from many tables.
        if (databases.isEmpty()) {
            query.add("AND (");
        } else {
            query.add("AND (database_id IN (?) OR", databases);
        }
        query.add(
                "id IN (SELECT resource_id FROM grants WHERE principal IN (?) AND expires_at > ? AND access IN (?)))",
                caller.identities(),
                clock.millis(),
                accesses);
    }

    public void requireMayGrant(Caller caller, Resource resource, Access access) {
        requireMayGrant(caller, resource, access, Grant.FOREVER);
    }

    /** A caller may pass on only what it holds, only with {@code GRANT}, and only for as long as it holds both. */
    public void requireMayGrant(Caller caller, Resource resource, Access access, long untilMillis) {
        Resource granted = resource.type() == ResourceType.COLUMN ? resource.as(ResourceType.TABLE) : resource;
        for (Access needed : List.of(Access.GRANT, access)) {
            require(caller, granted, needed);
            long heldUntil = caller.administrator()
                    ? Grant.FOREVER
                    : Stream.concat(caller.wideGrants().stream(), narrowGrants(caller, granted).stream())
                            .filter(grant -> granted.isCoveredBy(grant) && grant.gives(needed))
                            .mapToLong(Grant::expiresAtMillis)
                            .max()
                            .orElse(0);
            if (heldUntil < untilMillis) {
                throw ApiException.forbidden(caller.name() + " has " + needed + " on " + granted + " only until "
                        + Instant.ofEpochMilli(heldUntil) + ", and can give no access that lasts longer.");
            }
        }
    }

    /** Adds a grant, or replaces the columns and expiry of an equal one. */
    public void add(Sql sql, Grant grant) {
        Grant.Columns columns = grant.columns();
        sql.update(
                "INSERT INTO grants (resource_id, resource_type, principal, access, catalog, column_rule, expires_at) VALUES (?, ?, ?, ?, ?, ?, ?)"
                        + " ON CONFLICT (resource_id, resource_type, principal, access) DO UPDATE SET column_rule = excluded.column_rule, expires_at = excluded.expires_at",
                grant.resourceId(),
                grant.type(),
                grant.principal(),
                grant.access(),
                grant.catalog(),
                columns == null ? null : Json.text(columns.toStoredTree()),
                grant.expiresAtMillis());
    }

    /** Gives the maker of something all access to it, as grants that can be listed and revoked. */
    public void addForCreator(Sql sql, Caller creator, Resource resource) {
        if (!creator.administrator()) {
            Principals.ensureUser(sql, creator.name());
            add(sql, Grant.on(resource, creator.name(), Access.ALL));
            add(sql, Grant.on(resource, creator.name(), Access.GRANT));
        }
    }

    public void revoke(Grant grant) {
        database.update(
                "DELETE FROM grants WHERE resource_id = ? AND resource_type = ? AND principal = ? AND access = ?",
                grant.resourceId(),
                grant.type(),
                grant.principal(),
                grant.access());
    }

    public void removeAllOn(Sql sql, String resourceId) {
        sql.update("DELETE FROM grants WHERE resource_id = ?", resourceId);
    }

    public List<Grant> on(Resource resource) {
        return database.list(
                Grant::of,
                "SELECT * FROM grants WHERE resource_id = ? AND resource_type = ?",
                resource.id(),
                resource.type());
    }

    /** A grant with the names of what it is on. */
    public record Named(
            Grant grant,
            @Nullable String database,
            @Nullable String entry) {}

    /** The grants in a catalog, or those there that name a principal, except those on what was dropped. */
    public List<Named> in(String catalog, @Nullable String principal) {
        return database.list(
                row -> new Named(Grant.of(row), row.findText("database_name"), row.findText("entry_name")),
                new Query(
                                "SELECT g.*, COALESCE(e.database_name, d.name) AS database_name, e.name AS entry_name FROM grants g LEFT JOIN entries e ON e.id = g.resource_id"
                                        + " LEFT JOIN databases d ON d.id = g.resource_id WHERE g.catalog = ? AND e.purge_at IS NULL",
                                catalog)
                        .addIfGiven("AND g.principal = ?", principal));
    }

    List<Grant> wideGrants(Set<String> identities) {
        return database.list(
                Grant::of,
                "SELECT * FROM grants WHERE principal IN (?) AND resource_type IN (?)",
                identities,
                ResourceType.WIDE);
    }

    private List<Grant> narrowGrants(Caller caller, Resource resource) {
        return ResourceType.NARROW.contains(resource.type())
                ? database.list(
                        Grant::of,
                        ownGrants("SELECT * FROM grants g", caller).add("AND g.resource_id = ?", resource.id()))
                : List.of();
    }

    private Query ownGrants(String select, Caller caller) {
        return new Query(
                select + " WHERE g.principal IN (?) AND g.expires_at > ?", caller.identities(), clock.millis());
    }

    private List<String> wideIds(Caller caller, ResourceType type, Collection<Access> anyOf) {
        return caller.wideGrants().stream()
                .filter(grant -> grant.type() == type && gives(grant, anyOf))
                .map(Grant::resourceId)
                .toList();
    }

    private boolean gives(List<Grant> grants, Resource resource, List<Access> anyOf) {
        return grants.stream().anyMatch(grant -> resource.isCoveredBy(grant) && gives(grant, anyOf));
    }

    private boolean gives(Grant grant, Collection<Access> anyOf) {
        return grant.expiresAtMillis() > clock.millis() && anyOf.stream().anyMatch(grant::gives);
    }
}
