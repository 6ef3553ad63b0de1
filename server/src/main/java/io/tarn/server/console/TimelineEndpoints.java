package io.tarn.server.console;

import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.json.Json;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.server.api.Routes;
import io.tarn.server.api.Routes.Need;
import io.tarn.server.api.Services;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.http.Tree;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A branch's snapshots, and the tags and branches that point at them. Row counts are left out for a restricted caller. */
record TimelineEndpoints(Services services) {
    private static final int MAX_REFERENCES = 1000;

    void addTo(Routes routes) {
        routes.table("GET", "/console/snapshots", Need.READ, (call, table) -> {
            boolean isRestricted = services.guards().requireReader(call.caller(), table.entry());
            SnapshotStore snapshots = table.snapshots();
            return Tree.page(
                    "snapshots",
                    call.paging()
                            .amongIds(snapshots.ids())
                            .mapPresent(snapshots::find)
                            .map(snapshot -> Json.object(
                                    "id", snapshot.id(),
                                    "time", snapshot.timeMillis(),
                                    "kind", snapshot.commitKind().name(),
                                    "totalRows", isRestricted ? null : snapshot.totalRecordCount(),
                                    "addedRows", isRestricted ? null : snapshot.deltaRecordCount())));
        });
        routes.table("GET", "/console/references", Need.READ, (call, table) -> references(table));
    }

    private static Object references(HostedTable table) {
        Workers workers = table.catalog().environment().workers();
        List<String> tagNames = List.copyOf(table.tags().names());
        List<String> branchNames = List.copyOf(table.branches().list().keySet());
        List<Tag> tags = workers.map(last(tagNames), table.tags()::find).stream()
                .flatMap(Optional::stream)
                .toList();
        return Json.object(
                "tags",
                        tags.stream()
                                .map(tag -> Json.object(
                                        "name",
                                        tag.name(),
                                        "snapshotId",
                                        tag.snapshot().id(),
                                        "time",
                                        tag.snapshot().timeMillis()))
                                .toList(),
                "branches", workers.map(last(branchNames), name -> branch(table, name, tags)),
                "complete", Math.max(tagNames.size(), branchNames.size()) <= MAX_REFERENCES);
    }

    /** Automatic tags are named by time, so the last are the newest. */
    private static List<String> last(List<String> names) {
        return names.subList(Math.max(0, names.size() - MAX_REFERENCES), names.size());
    }

    /** A branch starts with a copy of the snapshot that it was made from. */
    private static Object branch(HostedTable table, String name, List<Tag> tags) {
        SnapshotStore snapshots = table.onBranch(name).snapshots();
        Optional<Snapshot> start = snapshots
                .earliest()
                .filter(first -> !name.equals(table.name().branch()))
                .filter(first -> Stream.concat(
                                tags.stream().map(Tag::snapshot), table.snapshots().find(first.id()).stream())
                        .anyMatch(own ->
                                own.delta().fileName().equals(first.delta().fileName())));
        return Json.object(
                "name", name,
                "fromSnapshotId", start.map(Snapshot::id).orElse(null),
                "latestSnapshotId", snapshots.latest().map(Snapshot::id).orElse(null));
    }
}
