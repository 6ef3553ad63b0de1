package io.tarn.server.api;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.s3.SessionIssuer;
import io.tarn.schema.TableName;
import io.tarn.server.access.Access;
import io.tarn.server.api.Endpoint.Effect;
import io.tarn.server.api.Routes.Need;
import io.tarn.server.catalog.Databases.Database;
import io.tarn.server.catalog.Entry;
import io.tarn.server.catalog.HostedCatalog;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.catalog.StorageCredentials;
import io.tarn.server.catalog.TableDraft;
import io.tarn.server.http.ApiException;
import io.tarn.server.http.Tree;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** Creating, loading, altering and dropping tables, their schemas, and credentials for their files. */
record TableEndpoints(Services services) {
    private static final Duration EMPTY_TOKEN_LIFETIME = Duration.ofHours(12);

    void addTo(Routes routes) {
        routes.open("POST " + Routes.DATABASE + "/tables", Effect.RECORDED, this::create);
        routes.database("POST", "/register", Access.CREATETABLE, (call, database) -> {
            services.newTables()
                    .register(
                            call.caller(),
                            call.catalog(),
                            database,
                            newName(call),
                            call.body().text("path"));
            return Routes.DONE;
        });
        routes.open("GET " + Routes.CATALOG + "/tables/id/{id}", Effect.READS, call -> describe(byId(call)));
        routes.open("POST " + Routes.CATALOG + "/tables/id/{id}/publish", Effect.CHANGES_ACCESS, this::publish);
        routes.table("GET", "", Need.SEE, (call, table) -> describe(table));
        routes.table("POST", "", Need.ALTER, (call, table) -> {
            List<?> changes = call.body().list("changes");
            return services.journal().locked(table, () -> {
                services.definitions().alter(call.caller(), table, changes);
                return Routes.DONE;
            });
        });
        routes.table("DELETE", "", Need.DROP, (call, table) -> {
            services.entries().drop(call.caller(), main(table).entry());
            return Routes.DONE;
        });
        routes.table("POST", "/replace", Need.DROP, (call, table) -> {
            call.require(table.entry().resource(), Access.ALTER);
            call.require(table.entry().resource(), Access.UPDATE);
            services.newTables().replace(call.caller(), main(table), draft(call));
            return Routes.DONE;
        });
        routes.table(
                "GET",
                "/schemas",
                Need.SEE,
                (call, table) -> Tree.page(
                        "schemas",
                        call.paging()
                                .amongIds(table.schemas().ids())
                                .mapPresent(id -> table.schemaJson(id).map(JsonObject::toMap))));
        routes.table("GET", "/schemas/{version}", Need.SEE, TableEndpoints::schema);
        routes.table("POST", "/rollback-schema", Need.ALTER, (call, table) -> {
            services.rewrites()
                    .rollBackSchema(
                            call.caller(), table, call.noting(call.body().number("schemaId")));
            return Routes.DONE;
        });
        routes.table("GET", "/token", Need.READ, Effect.RECORDED, this::token);
    }

    /** The name in a body, which must agree with the path. */
    static String newName(Call call) {
        TableName name = Call.identifier(call.body().object("identifier"));
        if (!name.database().equals(call.parameter("database"))) {
            throw new IllegalArgumentException("its path and its identifier name different databases");
        }
        return call.noting(name.table());
    }

    Object describe(HostedTable named) {
        HostedTable table = services.journal().settled(named);
        Entry entry = table.entry();
        JsonObject schema = services.definitions().current(table);
        Map<String, String> options = schema.textMap("options");
        if (entry.guarded()) {
            options.put("query-auth.enabled", "true");
        }
        return entry.authorship()
                .addTo(Json.object(
                        "id",
                        entry.id(),
                        "database",
                        table.name().database(),
                        "name",
                        table.name().table(),
                        "path",
                        // Python's file system gives wrong names for any other spelling of a local path.
                        table.location().uri(),
                        "isExternal",
                        entry.origin() == Entry.Origin.EXTERNAL,
                        "schemaId",
                        schema.number("id", 0),
                        "schema",
                        Json.object(
                                "fields",
                                schema.list("fields"),
                                "partitionKeys",
                                schema.list("partitionKeys"),
                                "primaryKeys",
                                schema.list("primaryKeys"),
                                "options",
                                options,
                                "comment",
                                schema.findText("comment"))));
    }

    private Object create(Call call) {
        HostedCatalog catalog = call.catalog();
        String databaseName = call.parameter("database");
        if (call.body().flag("staged", false)) {
            services.newTables().requireMayCreate(call.caller(), catalog, databaseName);
            return describe(HostedTable.of(
                    catalog,
                    services.newTables()
                            .stage(call.caller(), catalog, new TableName(databaseName, newName(call)), draft(call))));
        }
        Database database = call.database(databaseName);
        call.require(database.resource(), Access.CREATETABLE);
        services.newTables().create(call.caller(), catalog, database, newName(call), draft(call));
        return Routes.DONE;
    }

    private Object publish(Call call) {
        Entry staged = byId(call).entry();
        if (!staged.authorship().createdBy().equals(call.caller().name())) {
            throw ApiException.forbidden("Only the principal that staged a table can publish it.");
        }
        // Repeating the call after a lost reply does no harm.
        if (staged.isStaged()) {
            services.newTables().publish(call.caller(), call.catalog(), staged);
        }
        return Routes.DONE;
    }

    private HostedTable byId(Call call) {
        Entry entry = services.entries().table(call.catalog().name(), call.parameter("id"));
        services.grants().requireVisible(call.caller(), entry.resource());
        return HostedTable.of(call.catalog(), entry);
    }

    private static TableDraft draft(Call call) {
        return new TableDraft(call.body().object("schema"));
    }

    private static HostedTable main(HostedTable table) {
        if (!table.isMain()) {
            throw TarnException.invalidArgument(table.name() + " is a branch. Name the table itself.");
        }
        return table;
    }

    private static Object schema(Call call, HostedTable table) {
        String version = call.parameter("version");
        LongStream ids = Arrays.stream(table.schemas().ids());
        OptionalLong id = switch (version.toUpperCase(Locale.ROOT)) {
            case "LATEST" -> ids.max();
            case "EARLIEST" -> ids.min();
            default ->
                ids.filter(candidate -> version.equals(String.valueOf(candidate)))
                        .findFirst();
        };
        return Map.of(
                "schema",
                id.stream()
                        .mapToObj(table::schemaJson)
                        .flatMap(Optional::stream)
                        .findFirst()
                        .orElseThrow(() -> ApiException.missing("SCHEMA", version))
                        .toMap());
    }

    private Object token(Call call, HostedTable table) {
        Optional<StorageCredentials> credentials = table.catalog().credentials();
        if (credentials.isEmpty() || table.entry().origin() == Entry.Origin.EXTERNAL) {
            return Json.object(
                    "token", Map.of(), "expiresAtMillis", services.clock().millis() + EMPTY_TOKEN_LIFETIME.toMillis());
        }
        services.guards().requireUnrestrictedOrTrusted(call.caller(), table.entry());
        boolean writes = services.grants().allows(call.caller(), table.entry().resource(), Access.UPDATE);
        call.noting(writes ? "to write" : "to read");
        SessionIssuer.Session session = writes
                ? credentials.get().forWriter(call.caller(), table)
                : credentials.get().forReader(call.caller(), table);
        return Json.object("token", session.options(), "expiresAtMillis", session.expiresAtMillis());
    }
}
