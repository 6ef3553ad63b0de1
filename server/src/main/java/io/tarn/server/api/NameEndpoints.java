package io.tarn.server.api;

import io.tarn.internal.json.Json;
import io.tarn.schema.TableName;
import io.tarn.server.access.Access;
import io.tarn.server.access.ResourceType;
import io.tarn.server.api.Endpoint.Effect;
import io.tarn.server.catalog.Databases;
import io.tarn.server.catalog.Entry;
import io.tarn.server.catalog.Revivals;
import io.tarn.server.http.ApiException;
import io.tarn.server.http.Tree;

/** Giving something a new name: renaming it, or restoring it after a drop. */
record NameEndpoints(Services services) {
    void addTo(Routes routes) {
        routes.catalog("POST", "/tables/rename", Effect.RECORDED, call -> rename(call, ResourceType.TABLE));
        routes.catalog("POST", "/views/rename", Effect.RECORDED, call -> rename(call, ResourceType.VIEW));
        routes.catalog(
                "GET",
                "/dropped",
                Effect.READS,
                call -> Tree.page(
                        "dropped",
                        services.trash()
                                .list(call.caller(), call.catalog().name(), call.paging())
                                .map(entry -> Json.object(
                                        "id",
                                        entry.id(),
                                        "type",
                                        entry.category().name(),
                                        "database",
                                        entry.name().database(),
                                        "name",
                                        entry.name().table(),
                                        "droppedBy",
                                        entry.authorship().updatedBy(),
                                        "droppedAt",
                                        entry.authorship().updatedAt(),
                                        "purgeAt",
                                        entry.purgeAtMillis()))));
        routes.catalog("POST", "/dropped/{id}/restore", Effect.RECORDED, this::restore);
    }

    private Object rename(Call call, ResourceType category) {
        Entry entry =
                call.entry(category, call.noting(Call.identifier(call.body().object("source"))));
        call.require(entry.resource(), Access.ALTER);
        TableName destination = Call.identifier(call.body().object("destination"));
        if (destination.equals(entry.name())) {
            throw ApiException.taken(category.name(), destination);
        }
        return name(call, entry, destination);
    }

    private Object restore(Call call) {
        Entry entry = services.trash().get(call.catalog().name(), call.parameter("id"));
        call.require(entry.resource(), Access.DROP);
        return name(
                call,
                entry,
                call.body().findValue("destination") == null
                        ? entry.name()
                        : Call.identifier(call.body().object("destination")));
    }

    private Object name(Call call, Entry entry, TableName name) {
        Databases.Database home = call.database(call.noting(name).database());
        call.require(
                home.resource(),
                switch (entry.category()) {
                    case VIEW -> Access.CREATEVIEW;
                    case FUNCTION -> Access.CREATEFUNCTION;
                    default -> Access.CREATETABLE;
                });
        // In another database, it comes under that one's grants.
        if (!home.id().equals(entry.databaseId())) {
            services.grants().requireMayGrant(call.caller(), entry.resource(), Access.ALL);
        }
        services.entries().requireFree(entry, name);
        new Revivals(call.catalog()).note(entry);
        services.entries().name(call.caller(), entry, home, name.table());
        return Routes.DONE;
    }
}
