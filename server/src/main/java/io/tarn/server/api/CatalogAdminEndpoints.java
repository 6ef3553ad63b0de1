package io.tarn.server.api;

import io.tarn.internal.json.Json;
import io.tarn.server.catalog.Adoption;
import io.tarn.server.catalog.CatalogSettings;
import io.tarn.server.catalog.Places;
import io.tarn.server.http.ApiException;
import io.tarn.server.http.Tree;
import io.tarn.storage.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** For administrators: catalogs, and the audit log. */
record CatalogAdminEndpoints(Services services) {
    private static final String EXTERNAL = "externalLocations";

    void addTo(Routes routes) {
        routes.admin(
                "GET",
                "/catalogs",
                call -> Map.of(
                        "catalogs",
                        services.catalogs().list().stream()
                                .map(settings -> Json.object(
                                        "name",
                                        settings.name(),
                                        "warehouse",
                                        settings.warehouse().path(),
                                        "options",
                                        settings.optionsWithoutSecrets(),
                                        EXTERNAL,
                                        settings.externalLocations().stream()
                                                .map(Location::path)
                                                .toList()))
                                .toList()));
        routes.admin("POST", "/catalogs", call -> {
            String name = call.noting(call.body().text("name"));
            if (!services.catalogs()
                    .create(new CatalogSettings(
                            name,
                            Places.canonical(call.body().text("warehouse")),
                            call.body().textMap("options"),
                            locations(call, List.of())))) {
                throw ApiException.taken("CATALOG", name);
            }
            return Routes.DONE;
        });
        routes.admin("POST", "/catalogs/{prefix}", this::alter);
        routes.admin("DELETE", "/catalogs/{prefix}", call -> {
            services.catalogs().delete(call.parameter("prefix"));
            return Routes.DONE;
        });
        routes.admin("POST", "/catalogs/{prefix}/adopt", call -> {
            Adoption.Result result = services.adoption().run(call.caller(), call.catalog());
            List<String> skipped = new ArrayList<>(result.skipped());
            skipped.addAll(services.trash().spareRevived(call.catalog().name()));
            return Json.object("adopted", result.adopted(), "skipped", skipped);
        });
        routes.admin(
                "GET",
                "/audit",
                call -> Tree.page(
                        "events",
                        services.audit()
                                .list(call.exchange().findParameter("principal"), call.paging())
                                .map(event -> Json.object(
                                        "time",
                                        event.timeMillis(),
                                        "requestId",
                                        event.requestId(),
                                        "principal",
                                        event.principal(),
                                        "address",
                                        event.address(),
                                        "action",
                                        event.action(),
                                        "target",
                                        event.target(),
                                        "status",
                                        event.status()))));
    }

    private Object alter(Call call) {
        CatalogSettings old = call.catalog().settings();
        Map<String, String> options = new HashMap<>(old.options());
        call.body().texts("removals", List.of()).forEach(options::remove);
        options.putAll(call.body().textMap("updates"));
        services.catalogs()
                .update(new CatalogSettings(
                        old.name(), old.warehouse(), options, locations(call, old.externalLocations())));
        return Routes.DONE;
    }

    private static List<Location> locations(Call call, List<Location> ifAbsent) {
        return call.body().findValue(EXTERNAL) == null
                ? ifAbsent
                : call.noting(call.body().texts(EXTERNAL).stream()
                        .map(Places::canonical)
                        .toList());
    }
}
