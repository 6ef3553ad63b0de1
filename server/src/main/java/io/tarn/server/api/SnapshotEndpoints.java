package io.tarn.server.api;

import io.tarn.internal.history.Tags;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.server.api.Routes.Need;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.catalog.Totals;
import io.tarn.server.database.Page;
import io.tarn.server.database.Paging;
import io.tarn.server.http.ApiException;
import io.tarn.server.http.Tree;
import io.tarn.snapshot.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Commits, snapshots and rollback. Snapshots are passed on as they are stored, with the members that Tarn does not know. */
record SnapshotEndpoints(Services services) {
    private static final Pattern SNAPSHOT_ID = Pattern.compile("\\d{1,18}");

    void addTo(Routes routes) {
        routes.table("POST", "/commit", Need.WRITE, this::commit);
        routes.table("POST", "/rollback", Need.WRITE, this::rollBack);
        routes.table("GET", "/snapshot", Need.READ, this::latest);
        routes.table(
                "GET",
                "/snapshots",
                Need.READ,
                (call, table) ->
                        Tree.page("snapshots", page(table, call.paging()).map(JsonObject::toMap)));
        routes.table("GET", "/snapshots/{version}", Need.READ, SnapshotEndpoints::version);
    }

    /** A page within unbroken ids needs no listing, which would make a walk through all pages quadratic. */
    private static Page<JsonObject> page(HostedTable table, Paging paging) {
        if (paging.after() != null && SNAPSHOT_ID.matcher(paging.after()).matches()) {
            List<JsonObject> unbroken = LongStream.iterate(
                            Long.parseLong(paging.after()) - 1, id -> id > 0, id -> id - 1)
                    .limit(paging.limit())
                    .mapToObj(table::snapshotJson)
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .toList();
            if (unbroken.size() == paging.limit()) {
                return paging.of(unbroken, snapshot -> String.valueOf(snapshot.number("id")));
            }
        }
        return paging.amongIds(table.snapshots().ids()).mapPresent(table::snapshotJson);
    }

    private Object commit(Call call, HostedTable table) {
        JsonObject body = call.body();
        if (!table.entry().id().equals(body.findText("tableId"))) {
            throw new ApiException(
                    404,
                    "The table " + table.name() + " was dropped and created again. Load it again.",
                    "TABLE",
                    table.name().toString());
        }
        call.noting("snapshot " + body.object("snapshot").number("id"));
        Optional<Totals.Size> growth = body.findValue("statistics") == null
                ? Optional.empty()
                : Optional.of(body.list("statistics").stream()
                        .map(JsonObject::of)
                        .map(change -> new Totals.Size(
                                change.number("fileCount", 0),
                                change.number("fileSizeInBytes", 0),
                                change.number("lastFileCreationTime", 0)))
                        .reduce(Totals.Size.ZERO, Totals.Size::plus));
        boolean success =
                services.commits().commit(table, body.value("snapshot"), body.findText("baseSnapshotUuid"), growth);
        call.noting(success ? "committed" : "lost");
        return Map.of("success", success);
    }

    private Object rollBack(Call call, HostedTable table) {
        JsonObject instant = call.body().object("instant");
        services.rewrites().rollBack(call.caller(), table, call.body().findNumber("fromSnapshot"), () -> {
            if (instant.text("type").equals("tag")) {
                String tag = call.noting(instant.text("tagName"));
                return table.tags()
                        .find(tag)
                        .orElseThrow(() -> ApiException.missing("TAG", tag))
                        .snapshot();
            }
            long id = call.noting(instant.number("snapshotId"));
            return Tags.findSnapshot(table.snapshots(), table.tags(), id)
                    .orElseThrow(() -> ApiException.missing("SNAPSHOT", id));
        });
        return Routes.DONE;
    }

    private Object latest(Call call, HostedTable table) {
        if (!table.entry().hasSnapshots()) {
            throw ApiException.missing("SNAPSHOT", "LATEST");
        }
        HostedTable.StoredSnapshot latest =
                table.latestSnapshot().orElseThrow(() -> ApiException.missing("SNAPSHOT", "LATEST"));
        Snapshot snapshot = latest.snapshot();
        Totals.Size size = services.totals().at(table, snapshot);
        return Map.of(
                "snapshot",
                Json.object(
                        "snapshot",
                        latest.json().toMap(),
                        "recordCount",
                        snapshot.totalRecordCount(),
                        "fileSizeInBytes",
                        size.sizeBytes(),
                        "fileCount",
                        size.fileCount(),
                        "lastFileCreationTime",
                        size.lastFileTime()));
    }

    private static Object version(Call call, HostedTable table) {
        String version = call.parameter("version");
        SnapshotStore snapshots = table.snapshots();
        Optional<JsonObject> found = switch (version) {
            case "LATEST" -> table.latestSnapshot().map(HostedTable.StoredSnapshot::json);
            case "EARLIEST" -> snapshots.earliest().flatMap(earliest -> table.snapshotJson(earliest.id()));
            default ->
                SNAPSHOT_ID.matcher(version).matches()
                        ? table.snapshotJson(Long.parseLong(version))
                        : table.taggedJson(version);
        };
        return Map.of(
                "snapshot",
                found.orElseThrow(() -> ApiException.missing("SNAPSHOT", version))
                        .toMap());
    }
}
