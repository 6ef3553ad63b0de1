package io.tarn.server.api;

import io.tarn.internal.store.Environment;
import io.tarn.server.access.AuditLog;
import io.tarn.server.access.Authenticator;
import io.tarn.server.access.Caller;
import io.tarn.server.access.Credentials;
import io.tarn.server.access.Grants;
import io.tarn.server.access.IdentityProvider;
import io.tarn.server.access.Policies;
import io.tarn.server.access.Principals;
import io.tarn.server.catalog.Adoption;
import io.tarn.server.catalog.CallerView;
import io.tarn.server.catalog.ChangeMarks;
import io.tarn.server.catalog.Commits;
import io.tarn.server.catalog.Databases;
import io.tarn.server.catalog.Entries;
import io.tarn.server.catalog.EntryListings;
import io.tarn.server.catalog.ExternalLocations;
import io.tarn.server.catalog.Guards;
import io.tarn.server.catalog.HostedCatalogs;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.catalog.Journal;
import io.tarn.server.catalog.NewTables;
import io.tarn.server.catalog.Rewrites;
import io.tarn.server.catalog.TableDefinitions;
import io.tarn.server.catalog.Totals;
import io.tarn.server.catalog.Trash;
import io.tarn.server.database.ServerDatabase;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The parts that endpoints call. Each is thread-safe, and all state that servers share is in the database or in storage. */
public record Services(
        ServerDatabase database,
        Principals principals,
        Credentials credentials,
        Grants grants,
        Policies policies,
        Authenticator authenticator,
        AuditLog audit,
        HostedCatalogs catalogs,
        Databases databases,
        Entries entries,
        Guards guards,
        TableDefinitions definitions,
        ExternalLocations externalLocations,
        NewTables newTables,
        Totals totals,
        Trash trash,
        ChangeMarks changeMarks,
        Clock clock) {

    public static Services on(
            ServerDatabase database,
            Optional<IdentityProvider.Settings> oidc,
            Function<Map<String, String>, Environment> environments,
            Clock clock) {
        Principals principals = new Principals(database);
        Credentials credentials = new Credentials(database, clock);
        Grants grants = new Grants(database, clock);
        Policies policies = new Policies(database);
        HostedCatalogs catalogs = new HostedCatalogs(database, environments);
        Databases databases = new Databases(database, grants, clock);
        Entries entries = new Entries(database, grants, clock);
        Guards guards = new Guards(database, grants, policies);
        TableDefinitions definitions = new TableDefinitions(entries, guards);
        ExternalLocations externalLocations = new ExternalLocations(database, catalogs);
        return new Services(
                database,
                principals,
                credentials,
                grants,
                policies,
                new Authenticator(
                        principals,
                        credentials,
                        grants,
                        oidc.map(settings -> new IdentityProvider(settings, clock)),
                        clock),
                new AuditLog(database, clock),
                catalogs,
                databases,
                entries,
                guards,
                definitions,
                externalLocations,
                new NewTables(
                        database,
                        databases,
                        entries,
                        new Rewrites(new Journal(database, definitions), guards),
                        externalLocations,
                        grants),
                new Totals(database),
                new Trash(database, catalogs, grants, clock),
                new ChangeMarks(database, clock),
                clock);
    }

    Journal journal() {
        return new Journal(database, definitions);
    }

    public Commits commits() {
        return new Commits(journal(), totals);
    }

    Rewrites rewrites() {
        return new Rewrites(journal(), guards);
    }

    public EntryListings listings() {
        return new EntryListings(database, grants);
    }

    public CallerView view(Caller caller, HostedTable table) {
        return new CallerView(guards, caller, table, definitions.current(table));
    }

    public Adoption adoption() {
        return new Adoption(database, databases);
    }
}
