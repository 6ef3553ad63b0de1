package io.tarn.server.access;

import io.tarn.error.TarnException;
import io.tarn.server.database.Page;
import io.tarn.server.database.Paging;
import io.tarn.server.database.Query;
import io.tarn.server.database.Row;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.database.Sql;
import io.tarn.server.http.ApiException;
import java.util.List;
import java.util.regex.Pattern;

/** Users, roles, and which users have which roles. Roles do not nest. */
public final class Principals {
    private static final Pattern NAME = Pattern.compile("(?!\\.\\.?$)[^\\p{Cntrl}\\s(/][^\\p{Cntrl}]{0,127}");

    private final ServerDatabase database;

    public enum Kind {
        USER,
        ROLE
    }

    /** The members of a role share its flags. */
    public record Principal(String name, Kind kind, boolean administrator, boolean trustedEngine) {
        private static Principal of(Row row) {
            return new Principal(
                    row.text("name"),
                    Kind.valueOf(row.text("kind")),
                    row.flag("administrator"),
                    row.flag("trusted_engine"));
        }
    }

    public Principals(ServerDatabase database) {
        this.database = database;
    }

    /** Returns false if the name was taken. */
    public boolean create(Principal principal) {
        if (!NAME.matcher(principal.name()).matches()) {
            throw TarnException.invalidArgument(
                    "A principal's name takes 1 to 128 characters, no control character, and no space, slash or bracket at its start.");
        }
        return insert(database, principal);
    }

    /** An identity provider's users need no row until something refers to them. */
    static void ensureUser(Sql sql, String name) {
        insert(sql, new Principal(name, Kind.USER, false, false));
    }

    private static boolean insert(Sql sql, Principal principal) {
        return sql.update(
                        "INSERT INTO principals (name, kind, administrator, trusted_engine) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                        principal.name(),
                        principal.kind(),
                        principal.administrator(),
                        principal.trustedEngine())
                > 0;
    }

    public Principal get(String name) {
        return database.find(Principal::of, "SELECT * FROM principals WHERE name = ?", name)
                .orElseThrow(() -> ApiException.missing("PRINCIPAL", name));
    }

    public Page<Principal> list(Paging paging) {
        return paging.of(
                database.list(
                        Principal::of,
                        new Query("SELECT * FROM principals")
                                .addIfGiven("WHERE name > ?", paging.after())
                                .add("ORDER BY name LIMIT ?", paging.limit())),
                Principal::name);
    }

    public void update(Principal principal) {
        database.update(
                "UPDATE principals SET administrator = ?, trusted_engine = ? WHERE name = ?",
                principal.administrator(),
                principal.trustedEngine(),
                principal.name());
    }

    /**
     * Its credentials, grants and policies go with it. That would show more to those who can still sign in: a role's
     * members, and an identity provider's user. A dropped table counts, since it can be restored.
     */
    public void delete(String name) {
        if (get(name).kind() == Kind.ROLE || name.startsWith("oidc:")) {
            database.find(
                            row -> row.text("database_name") + "." + row.text("name")
                                    + (row.findNumber("purge_at") == null
                                            ? ". Drop it first."
                                            : ", which is dropped. Restore that and drop the policy, or wait until it is purged."),
                            "SELECT e.database_name, COALESCE(e.name, e.pending_name) AS name, e.purge_at FROM policies p JOIN entries e ON e.id = p.table_id WHERE p.principal = ? LIMIT 1",
                            name)
                    .ifPresent(where -> {
                        throw TarnException.invalidArgument(name + " has a row filter or column mask on " + where);
                    });
        }
        database.update("DELETE FROM principals WHERE name = ?", name);
    }

    public List<String> rolesOf(String member) {
        return database.list(
                row -> row.text("role"), "SELECT role FROM memberships WHERE member = ? ORDER BY role", member);
    }

    public void addToRole(String member, String role) {
        if (get(role).kind() != Kind.ROLE || get(member).kind() != Kind.USER) {
            throw TarnException.invalidArgument(
                    "Cannot add " + member + " to " + role + ": only a user can join, and only a role can be joined.");
        }
        database.update("INSERT INTO memberships (member, role) VALUES (?, ?) ON CONFLICT DO NOTHING", member, role);
    }

    public void removeFromRole(String member, String role) {
        if (database.update("DELETE FROM memberships WHERE member = ? AND role = ?", member, role) == 0) {
            throw new ApiException(404, member + " does not have the role " + role + ".", "PRINCIPAL", member);
        }
    }

    /** Those of a user, its roles and the given roles that exist. */
    List<Principal> withRoles(String user, List<String> moreRoles) {
        return database.list(
                Principal::of,
                "SELECT * FROM principals WHERE name = ? OR name IN (?) OR name IN (SELECT role FROM memberships WHERE member = ?)",
                user,
                moreRoles,
                user);
    }
}
