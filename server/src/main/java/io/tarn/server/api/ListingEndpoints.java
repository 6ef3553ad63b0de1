package io.tarn.server.api;

import io.tarn.schema.TableName;
import io.tarn.server.access.ResourceType;
import io.tarn.server.api.Endpoint.Effect;
import io.tarn.server.catalog.Entry;
import io.tarn.server.catalog.EntryListings;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.database.NamePattern;
import io.tarn.server.http.Tree;
import java.util.Locale;
import java.util.function.BiFunction;

/** The three listings that tables, views and functions each have. They show only what the caller may see. */
record ListingEndpoints(Services services) {
    void addTo(Routes routes) {
        add(
                routes,
                ResourceType.TABLE,
                (call, entry) -> new TableEndpoints(services).describe(HostedTable.of(call.catalog(), entry)));
        add(routes, ResourceType.VIEW, (call, entry) -> ViewEndpoints.describe(entry));
        add(routes, ResourceType.FUNCTION, (call, entry) -> FunctionEndpoints.describe(entry));
    }

    private void add(Routes routes, ResourceType category, BiFunction<Call, Entry, Object> describe) {
        String noun = category.name().toLowerCase(Locale.ROOT);
        EntryListings entries = services.listings();
        routes.database(
                "GET",
                "/" + noun + "s",
                null,
                (call, database) -> Tree.page(
                        noun + "s",
                        entries.names(
                                        call.caller(),
                                        selection(call, category, new NamePattern(database.name(), false)),
                                        call.paging())
                                .map(TableName::table)));
        routes.database(
                "GET",
                "/" + noun + "-details",
                null,
                (call, database) -> Tree.page(
                        noun + "Details",
                        entries.list(
                                        call.caller(),
                                        selection(call, category, new NamePattern(database.name(), false)),
                                        call.paging())
                                .map(entry -> describe.apply(call, entry))));
        routes.catalog(
                "GET",
                "/" + noun + "s",
                Effect.READS,
                call -> Tree.page(
                        noun + "s",
                        entries.names(
                                        call.caller(),
                                        selection(
                                                call, category, call.exchange().pattern("databaseNamePattern")),
                                        call.paging())
                                .map(Call::tree)));
    }

    private static EntryListings.Selection selection(Call call, ResourceType category, NamePattern databases) {
        return new EntryListings.Selection(
                call.catalog().name(),
                category,
                databases,
                call.exchange().pattern(category.name().toLowerCase(Locale.ROOT) + "NamePattern"),
                category == ResourceType.TABLE ? call.exchange().findParameter("tableType") : null);
    }
}
