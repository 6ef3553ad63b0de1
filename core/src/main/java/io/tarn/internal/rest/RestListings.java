package io.tarn.internal.rest;

import io.tarn.error.ErrorCode;
import io.tarn.internal.catalog.CatalogNames;
import io.tarn.internal.catalog.TableListings;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.snapshot.SnapshotJson;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Has the server list a table's partitions or snapshots, which takes one call for a small table. Only a server that reads
 * them from the table's files is asked: another may know only of the commits that went through it. An empty result leaves
 * the listing, or the wording of its failure, to the table itself.
 */
record RestListings(RestClient client) {
    /** Pages could come from different snapshots, and the client reads a long list faster itself. */
    private static final int MAX_ITEMS = 100;

    private static final Set<ErrorCode> LEFT_TO_THE_TABLE =
            Set.of(ErrorCode.UNSUPPORTED, ErrorCode.INVALID_ARGUMENT, ErrorCode.NOT_FOUND);

    Optional<List<Map<String, String>>> partitions(TableName name) {
        return list(name, "partitions", json -> json.textMap("spec")).map(all -> TableListings.inOrder(all.stream()));
    }

    Optional<List<Snapshot>> snapshots(TableName name) {
        return list(name, "snapshots", SnapshotJson::fromTree)
                .map(all -> all.stream()
                        .sorted(Comparator.comparingLong(Snapshot::id))
                        .toList());
    }

    private <T> Optional<List<T>> list(TableName name, String what, Function<JsonObject, T> reader) {
        if (!Boolean.parseBoolean(client.options().get("tarn.exact-listings"))
                || name.table().contains("$")) {
            return Optional.empty();
        }
        RestRequest request = RestRequest.get(client.path(CatalogNames.checked(name), what))
                .with("exact", "true")
                .with("maxResults", String.valueOf(MAX_ITEMS));
        return RestNames.unless(LEFT_TO_THE_TABLE, () -> client.transport().call(request, Function.identity()))
                .filter(page -> page.findText("nextPageToken") == null)
                .map(page ->
                        page.list(what).stream().map(JsonObject::of).map(reader).toList());
    }
}
