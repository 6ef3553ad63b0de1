package io.tarn.internal.rest;

import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.concurrent.Slices;
import io.tarn.internal.formattable.TableHost;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.internal.layout.PartitionNames;
import io.tarn.internal.schema.PlainSchemas;
import io.tarn.storage.Location;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The server's part in a format table. */
record RestTableHost(BoundTable table, Clock clock) implements TableHost {
    private static final int PARTITIONS_PER_CALL = 1000;

    @Override
    public void checkWritable() {
        table.confirm();
    }

    @Override
    public boolean managesPartitions() {
        TableEntry entry = table.entry();
        return !entry.isExternal()
                && !keys().isEmpty()
                && LayoutOptions.MANAGED_PARTITIONS.get(entry.definition().options());
    }

    @Override
    public List<Registered> partitions(java.util.function.Predicate<List<String>> wanted) {
        if (!managesPartitions()) {
            return List.of();
        }
        List<Registered> all = table.calling(() -> table.client()
                .transport()
                .list(
                        RestRequest.get(path("partitions")).named("ListPartitions"),
                        "partitions",
                        tree -> read(JsonObject.of(tree))));
        table.confirm();
        // Pages may overlap while others register partitions.
        return all.stream()
                .distinct()
                .filter(partition -> wanted.test(partition.texts()))
                .toList();
    }

    private Registered read(JsonObject json) {
        String path = json.textMap("options").get(PlainSchemas.PATH);
        return new Registered(
                keys().stream().map(json.object("spec")::text).toList(),
                path == null ? null : CatalogOptions.location(path));
    }

    @Override
    public void appended(List<Figures> partitions) {
        register(partitions, false);
    }

    @Override
    public void replaced(List<Figures> partitions) {
        register(partitions, true);
    }

    /** Naming the usual directory makes the server forget any other. */
    private void register(List<Figures> partitions, boolean replace) {
        inCalls(partitions, some -> {
            Map<String, @Nullable Object> body = Json.object(
                    "partitionSpecs",
                    some.stream().map(each -> spec(each.texts())).toList(),
                    "ignoreIfExists",
                    true,
                    "partitionStatistics",
                    some.stream().map(this::statistics).toList(),
                    "replaceStatistics",
                    replace);
            if (replace) {
                body.put(
                        "partitionOptions",
                        some.stream().map(each -> at(each.directory())).toList());
            }
            return RestRequest.post(path("partitions"), body).named("CreatePartitions");
        });
    }

    private Object statistics(Figures figures) {
        return Json.object(
                "spec",
                spec(figures.texts()),
                "recordCount",
                figures.rowCount(),
                "fileSizeInBytes",
                figures.sizeBytes(),
                "fileCount",
                figures.fileCount(),
                "lastFileCreationTime",
                clock.millis(),
                "totalBuckets",
                -1);
    }

    @Override
    public void add(Registered partition) {
        if (!managesPartitions()) {
            TableHost.super.add(partition);
        }
        inCalls(
                List.of(partition),
                one -> RestRequest.post(
                                path("partitions"),
                                Json.object(
                                        "partitionSpecs",
                                        List.of(spec(partition.texts())),
                                        "ignoreIfExists",
                                        false,
                                        "partitionOptions",
                                        List.of(partition.location() == null ? Map.of() : at(partition.location()))))
                        .named("CreatePartitions"));
    }

    @Override
    public void forget(List<List<String>> partitions) {
        inCalls(
                partitions,
                some -> RestRequest.post(
                                path("partitions", "drop"),
                                Json.object(
                                        "partitionSpecs",
                                        some.stream().map(this::spec).toList(),
                                        "ignoreIfNotExists",
                                        true))
                        .named("DropPartitions"));
    }

    private <T> void inCalls(List<T> items, Function<List<T>, RestRequest> request) {
        if (!managesPartitions()) {
            return;
        }
        for (List<T> some : Slices.of(items, PARTITIONS_PER_CALL)) {
            RestRequest call = request.apply(some);
            table.calling(RestNames.returning(() -> table.client().transport().send(call)));
        }
    }

    private static Map<String, String> at(Location directory) {
        return Map.of(PlainSchemas.PATH, directory.qualified());
    }

    private Map<String, String> spec(List<String> texts) {
        return PartitionNames.spec(keys(), texts);
    }

    private List<String> keys() {
        return table.entry().definition().partitionKeys();
    }

    private String path(String... below) {
        return table.client().path(table.entry().name(), below);
    }
}
