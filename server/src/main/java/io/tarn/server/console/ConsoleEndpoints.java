package io.tarn.server.console;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.server.access.Access;
import io.tarn.server.access.Caller;
import io.tarn.server.access.Grants;
import io.tarn.server.access.Resource;
import io.tarn.server.access.ResourceType;
import io.tarn.server.api.Call;
import io.tarn.server.api.Endpoint.Effect;
import io.tarn.server.api.Routes;
import io.tarn.server.api.Routes.Need;
import io.tarn.server.api.Services;
import io.tarn.server.catalog.CatalogSettings;
import io.tarn.server.catalog.Entry;
import io.tarn.server.catalog.EntryListings;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.database.NamePattern;
import io.tarn.server.http.Exchange;
import io.tarn.server.http.Tree;
import io.tarn.server.maintenance.RequestedCompaction;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Declares the console's routes, and answers those for finding one's way. */
public record ConsoleEndpoints(Services services, RequestedCompaction compaction) {
    public void addTo(Routes routes) {
        routes.open(
                "GET /console/catalogs",
                Effect.READS,
                call -> Map.of(
                        "catalogs",
                        services.catalogs().list().stream()
                                .map(CatalogSettings::name)
                                .filter(name -> services.grants().maySee(call.caller(), Resource.catalog(name)))
                                .toList()));
        routes.catalog("GET", "/console/databases", Effect.READS, this::databases);
        routes.catalog("GET", "/console/search", Effect.READS, this::search);
        routes.table("GET", "/console/rights", Need.SEE, this::rights);
        Turns turns = new Turns(Runtime.getRuntime().maxMemory() / 4);
        new ContentEndpoints(services, turns).addTo(routes);
        new TimelineEndpoints(services).addTo(routes);
        new UpkeepEndpoints(services, turns, compaction).addTo(routes);
    }

    private Object databases(Call call) {
        String catalog = call.catalog().name();
        return Tree.page(
                "databases",
                services.databases()
                        .list(call.caller(), catalog, call.exchange().pattern("databaseNamePattern"), call.paging())
                        .mapPresent(name -> services.databases().find(catalog, name))
                        .map(database -> Json.object(
                                "name",
                                database.name(),
                                "comment",
                                database.options().get("comment"),
                                "owner",
                                database.authorship().createdBy(),
                                "createdAt",
                                database.authorship().createdAt())));
    }

    private Object search(Call call) {
        Exchange exchange = call.exchange();
        String database = exchange.findParameter("database");
        ResourceType category = switch (exchange.parameter("kind")) {
            case "table" -> ResourceType.TABLE;
            case "view" -> ResourceType.VIEW;
            case "function" -> ResourceType.FUNCTION;
            default -> throw new IllegalArgumentException("'kind' takes table, view or function");
        };
        EntryListings.Selection selection = new EntryListings.Selection(
                call.catalog().name(),
                category,
                database == null ? NamePattern.ANY : new NamePattern(database, false),
                NamePattern.ANY,
                null);
        return Tree.page(
                "entries",
                services.listings()
                        .search(
                                call.caller(),
                                selection,
                                Objects.requireNonNullElse(exchange.findParameter("text"), ""),
                                call.paging())
                        .map(entry -> summary(call.caller(), entry)));
    }

    /** A grant to list a database shows names alone. */
    private Object summary(Caller caller, Entry entry) {
        Map<String, @Nullable Object> tree = Json.object(
                "database", entry.name().database(), "name", entry.name().table());
        boolean mayLoad = entry.category() == ResourceType.TABLE
                ? services.grants().maySee(caller, entry.resource())
                : services.grants().allows(caller, entry.resource(), Access.SELECT);
        if (mayLoad) {
            JsonObject definition = entry.json();
            tree.put(
                    "details",
                    Json.object(
                            "type", entry.tableType(),
                            "comment", definition.findText("comment"),
                            "columnCount",
                                    definition.findValue("fields") instanceof List<?> fields ? fields.size() : null,
                            "primaryKey", definition.findValue("primaryKeys"),
                            "owner", entry.authorship().createdBy(),
                            "createdAt", entry.authorship().createdAt()));
        }
        return tree;
    }

    /** So that a page offers only what will be allowed, and can say why the server has done nothing. */
    private Object rights(Call call, HostedTable table) {
        Grants grants = services.grants();
        Caller caller = call.caller();
        Resource resource = table.entry().resource();
        boolean reads = services.guards().mayRead(caller, table.entry());
        return Json.object(
                "read",
                reads,
                "restricted",
                reads && services.guards().requireReader(caller, table.entry()),
                "update",
                grants.allows(caller, resource, Access.UPDATE),
                "grant",
                grants.allows(caller, resource, Access.GRANT),
                "maintained",
                table.entry().isMaintained());
    }
}
