package io.tarn.server.api;

import io.tarn.internal.json.Json;
import io.tarn.internal.rest.wire.ChangeJson;
import io.tarn.schema.View;
import io.tarn.schema.ViewChange;
import io.tarn.server.access.Access;
import io.tarn.server.access.ResourceType;
import io.tarn.server.catalog.Entry;
import io.tarn.server.catalog.ForeignTypes;
import io.tarn.server.http.ApiException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** Views. */
record ViewEndpoints(Services services) {
    void addTo(Routes routes) {
        routes.database("POST", "/views", Access.CREATEVIEW, (call, database) -> {
            services.entries()
                    .create(
                            call.caller(),
                            database,
                            ResourceType.VIEW,
                            TableEndpoints.newName(call),
                            ForeignTypes.changeView(call.body().object("schema"), view -> view));
            return Routes.DONE;
        });
        routes.entry("GET", ResourceType.VIEW, Access.SELECT, (call, view) -> describe(view));
        routes.entry("POST", ResourceType.VIEW, Access.ALTER, (call, view) -> {
            List<ViewChange> changes = ChangeJson.viewChanges(call.body().list("changes"));
            boolean isReplaced = call.body().findValue("schema") != null;
            services.entries()
                    .edit(
                            call.caller(),
                            view,
                            json -> ForeignTypes.changeView(
                                    isReplaced ? call.body().object("schema") : json, old -> changed(old, changes)));
            return Routes.DONE;
        });
        routes.entry("DELETE", ResourceType.VIEW, Access.DROP, (call, view) -> {
            services.entries().drop(call.caller(), view);
            return Routes.DONE;
        });
    }

    static Object describe(Entry view) {
        return view.authorship()
                .addTo(Json.object(
                        "id",
                        view.id(),
                        "name",
                        view.name().table(),
                        "schema",
                        view.json().toMap()));
    }

    /** One at a time, because a refusal must name its dialect. */
    private static View changed(View start, List<ViewChange> changes) {
        AtomicReference<View> view = new AtomicReference<>(start);
        for (ViewChange change : changes) {
            ApiException.about(
                    "DIALECT",
                    change instanceof ViewChange.OfDialect named ? named.dialect() : "",
                    () -> view.updateAndGet(old -> old.with(List.of(change))));
        }
        return Objects.requireNonNull(view.get());
    }
}
