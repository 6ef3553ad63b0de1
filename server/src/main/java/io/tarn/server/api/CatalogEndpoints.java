package io.tarn.server.api;

import io.tarn.internal.json.Json;
import io.tarn.server.access.Access;
import io.tarn.server.api.Endpoint.Effect;
import io.tarn.server.catalog.Databases.Database;
import io.tarn.server.catalog.HostedCatalog;
import io.tarn.server.catalog.NewTables;
import io.tarn.server.http.ApiException;
import io.tarn.server.http.Tree;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A client's configuration, and databases. */
record CatalogEndpoints(Services services) {
    void addTo(Routes routes) {
        routes.open("GET /v1/config", Effect.READS, this::config);
        routes.catalog(
                "GET",
                "/databases",
                Effect.READS,
                call -> Tree.page(
                        "databases",
                        services.databases()
                                .list(
                                        call.caller(),
                                        call.catalog().name(),
                                        call.exchange().pattern("databaseNamePattern"),
                                        call.paging())));
        routes.catalog("POST", "/databases", Effect.CHANGES_ACCESS, this::create);
        routes.database(
                "GET",
                "",
                null,
                (call, database) -> database.authorship()
                        .addTo(Json.object(
                                "id",
                                database.id(),
                                "name",
                                database.name(),
                                "location",
                                NewTables.directoryOf(call.catalog(), database.name())
                                        .uri(),
                                "options",
                                database.options())));
        routes.database("POST", "", Access.ALTER, this::alter);
        routes.database("DELETE", "", Access.DROP, (call, database) -> {
            services.databases().drop(call.caller(), database);
            return Routes.DONE;
        });
    }

    private Object config(Call call) {
        String name = Objects.requireNonNullElse(call.exchange().findParameter("warehouse"), "main");
        HostedCatalog catalog = services.catalogs()
                .find(name)
                .orElseThrow(() -> new ApiException(
                        404,
                        "There is no catalog '" + name + "'. Set 'warehouse' to the name of a catalog, such as main.",
                        "CATALOG",
                        name));
        services.grants().requireVisible(call.caller(), catalog.resource());
        return Json.object(
                "defaults",
                Map.of(
                        "data-token.enabled",
                        String.valueOf(catalog.credentials().isPresent())),
                "overrides",
                Map.of(
                        "prefix",
                        catalog.name(),
                        "tarn.staged-create",
                        "true",
                        "tarn.replace-view",
                        "true",
                        "tarn.exact-listings",
                        "true"));
    }

    private Object create(Call call) {
        call.require(call.catalog().resource(), Access.CREATEDATABASE);
        String name = call.noting(call.body().text("name"));
        if (!services.databases()
                .create(call.caller(), call.catalog().name(), name, call.body().textMap("options"))) {
            throw ApiException.taken("DATABASE", name);
        }
        return Routes.DONE;
    }

    private Object alter(Call call, Database database) {
        Map<String, String> updates = call.body().textMap("updates");
        List<String> removals = call.body().texts("removals", List.of());
        Map<String, String> before = services.databases().alter(call.caller(), database, updates, removals);
        Map<Boolean, List<String>> wasPresent =
                removals.stream().collect(Collectors.partitioningBy(before::containsKey));
        return Json.object(
                "removed",
                wasPresent.get(true),
                "updated",
                List.copyOf(updates.keySet()),
                "missing",
                wasPresent.get(false));
    }
}
