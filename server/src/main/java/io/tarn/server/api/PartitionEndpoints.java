package io.tarn.server.api;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.server.api.Endpoint.Effect;
import io.tarn.server.api.Routes.Need;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.catalog.Partition;
import io.tarn.server.catalog.PartitionListings;
import io.tarn.server.catalog.PartitionRegistry;
import io.tarn.server.database.NamePattern;
import io.tarn.server.database.Page;
import io.tarn.server.database.Paging;
import io.tarn.server.http.Tree;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Partitions. */
record PartitionEndpoints(Services services, PartitionListings listings) {
    PartitionEndpoints(Services services) {
        this(services, new PartitionListings(services.database()));
    }

    void addTo(Routes routes) {
        routes.table(
                "GET",
                "/partitions",
                Need.READ,
                (call, table) -> page(call, table, call.exchange().pattern("partitionNamePattern"), call.paging()));
        // The protocol allows a superset here, and the client filters again.
        routes.table(
                "POST",
                "/partitions/list-by-filter",
                Need.READ,
                Effect.READS,
                (call, table) -> page(
                        call,
                        table,
                        NamePattern.parse(call.body().findText("partitionNamePattern")),
                        Tree.paging(
                                call.body().number("maxResults", 0), call.body().findText("pageToken"))));
        routes.table(
                "POST",
                "/partitions/list-by-names",
                Need.READ,
                Effect.READS,
                (call, table) -> Tree.page(
                        "partitions",
                        new Page<>(listings(call, table).named(table, specs(call, "specs")), null)
                                .map(Partition::toTree)));
        routes.table("POST", "/partitions", Need.WRITE, this::register);
        routes.table("POST", "/partitions/drop", Need.WRITE, (call, table) -> {
            PartitionRegistry.Outcome outcome = registry()
                    .drop(table, specs(call, "partitionSpecs"), call.body().flag("ignoreIfNotExists", true));
            return Json.object("dropped", outcome.changed(), "missing", outcome.unchanged());
        });
        routes.table("POST", "/partitions/mark", Need.WRITE, (call, table) -> {
            registry().markDone(call.caller(), table, specs(call, "specs"));
            return Routes.DONE;
        });
    }

    private Object page(Call call, HostedTable table, NamePattern pattern, Paging paging) {
        if (call.exchange().findParameter("exact") != null) {
            return exactPage(call, table, pattern, paging);
        }
        return Tree.page(
                "partitions", listings(call, table).list(table, pattern, paging).map(Partition::toTree));
    }

    /** For Tarn's client: the values that it would itself find in the manifests, and may pass on unfiltered. */
    private Object exactPage(Call call, HostedTable table, NamePattern pattern, Paging paging) {
        if (services.guards().requireReader(call.caller(), table.entry())
                || !table.entry().hasSnapshots()) {
            throw TarnException.unsupported(
                    "The catalog has no exact listing of " + table.name() + " for you. Load the table.");
        }
        return Tree.page("partitions", listings.specs(table, pattern, paging).map(spec -> Map.of("spec", spec)));
    }

    /** Partitions show values and counts that a policy may hide. */
    private PartitionListings listings(Call call, HostedTable table) {
        services.guards().requireUnrestrictedOrTrusted(call.caller(), table.entry());
        return listings;
    }

    private PartitionRegistry registry() {
        return new PartitionRegistry(services.database(), services.externalLocations(), services.clock());
    }

    private Object register(Call call, HostedTable table) {
        JsonObject body = call.body();
        List<Map<String, String>> specs = specs(call, "partitionSpecs");
        List<Map<String, String>> options = body.findValue("partitionOptions") == null
                ? Collections.nCopies(specs.size(), Map.of())
                : specs(call, "partitionOptions");
        if (options.size() != specs.size()) {
            throw new IllegalArgumentException("'partitionOptions' must have an element for each partition");
        }
        Map<Map<String, String>, Partition.Figures> figures = new HashMap<>();
        if (body.findValue("partitionStatistics") != null) {
            body.list("partitionStatistics").stream()
                    .map(JsonObject::of)
                    .forEach(json -> figures.put(json.textMap("spec"), Partition.Figures.of(json)));
        }
        PartitionRegistry.Existing existing = !body.flag("ignoreIfExists", true)
                ? PartitionRegistry.Existing.REFUSE
                : body.flag("replaceStatistics", false)
                        ? PartitionRegistry.Existing.REPLACE_FIGURES
                        : PartitionRegistry.Existing.ADD_FIGURES;
        PartitionRegistry.Outcome outcome = registry()
                .register(
                        call.caller(),
                        table,
                        IntStream.range(0, specs.size())
                                .mapToObj(i -> new PartitionRegistry.Request(
                                        specs.get(i), figures.remove(specs.get(i)), options.get(i)))
                                .toList(),
                        existing);
        return Json.object("created", outcome.changed(), "existed", outcome.unchanged());
    }

    private static List<Map<String, String>> specs(Call call, String member) {
        return call.body().list(member).stream()
                .map(spec -> JsonObject.of(spec).asTextMap())
                .toList();
    }
}
