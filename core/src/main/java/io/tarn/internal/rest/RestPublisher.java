package io.tarn.internal.rest;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.snapshot.SnapshotJson;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.store.HistoryKeeper;
import io.tarn.internal.store.Publisher;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Leaves it to the server which snapshot is the latest, and which comes next. */
final class RestPublisher implements Publisher {
    private final BoundTable table;
    private final RestTransport transport;

    /** Snapshots of commits that got no answer, and so may yet be carried out. */
    private final Set<Snapshot> unanswered = ConcurrentHashMap.newKeySet();

    /** A snapshot that is known to be this table's, so that seeing it again needs no check of the table's id. */
    private volatile @Nullable Snapshot confirmed;

    RestPublisher(BoundTable table) {
        this.table = table;
        transport = table.client().transport();
    }

    /** The server keeps writers apart on any storage. */
    @Override
    public void checkWritable(TableStore store) {}

    @Override
    public boolean isServed() {
        return true;
    }

    @Override
    public SnapshotStore snapshots(TableName name, Storage storage, Location branchRoot) {
        return new SnapshotStore(storage, branchRoot, () -> latest(name));
    }

    @Override
    public Optional<HistoryKeeper> historyKeeper(TableStore store) {
        return Optional.of(new RestHistory(table, store));
    }

    private Optional<Snapshot> latest(TableName name) {
        Optional<Snapshot> latest = find(
                RestRequest.get(table.path(name, "snapshot")).named("GetTableSnapshot"),
                json -> json.findValue("snapshot") == null
                        ? null
                        : json.object("snapshot").findValue("snapshot"));
        if (latest.isEmpty() || !latest.get().equals(confirmed)) {
            table.confirm();
            confirmed = latest.orElse(null);
        }
        return latest;
    }

    private Optional<Snapshot> find(RestRequest request, Function<JsonObject, @Nullable Object> member) {
        try {
            return table.calling(() -> transport.call(
                    request,
                    json -> Optional.ofNullable(member.apply(json))
                            .map(JsonObject::of)
                            .map(SnapshotJson::fromTree)));
        } catch (TarnException e) {
            if (e.code() == ErrorCode.NOT_FOUND && RestFailure.resourceType(e).equals("SNAPSHOT")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public boolean publish(
            TableStore store, @Nullable Snapshot previous, Snapshot snapshot, List<ManifestEntry> changes) {
        RestRequest commit = RestRequest.post(
                        table.path(store.name(), "commit"),
                        Json.object(
                                "tableId",
                                table.entry().id(),
                                "baseSnapshotUuid",
                                previous == null ? null : previous.uuid(),
                                "snapshot",
                                SnapshotJson.toTree(snapshot),
                                "statistics",
                                statistics(store, snapshot, changes)))
                .named("CommitTable");
        boolean isRepetition = unanswered.remove(snapshot);
        boolean won;
        try {
            won = transport.call(commit, json -> json.flag("success"));
        } catch (TarnException e) {
            if (RestFailure.leavesOpen(e)) {
                if (!isRepetition) {
                    unanswered.add(snapshot);
                }
                throw Publisher.unknownOutcome(e);
            }
            throw (e.code() == ErrorCode.NOT_FOUND ? RestFailure.reworded(e, table.gone()) : e)
                    .at("Nothing was committed");
        }
        if (!won && !(isRepetition && hasLanded(store, snapshot))) {
            return false;
        }
        confirmed = snapshot;
        store.snapshots().notePublished(snapshot.id());
        return true;
    }

    /** Whether a repeated commit lost to its own first attempt. Only a snapshot in its place proves that it never will land. */
    private boolean hasLanded(TableStore store, Snapshot snapshot) {
        try {
            return find(
                            RestRequest.get(table.path(store.name(), "snapshots", String.valueOf(snapshot.id()))),
                            json -> json.findValue("snapshot"))
                    .map(found -> Objects.equals(found.uuid(), snapshot.uuid()))
                    .orElseThrow(() -> TarnException.notFound("The server refused it, and has no other in its place."));
        } catch (TarnException e) {
            throw Publisher.unknownOutcome(e);
        }
    }

    /** What the commit adds to each partition, which may be negative. */
    private static List<Object> statistics(TableStore store, Snapshot snapshot, List<ManifestEntry> changes) {
        Map<BinaryRow, List<ManifestEntry>> byPartition =
                changes.stream().collect(Collectors.groupingBy(ManifestEntry::partition));
        List<Object> statistics = new ArrayList<>();
        byPartition.forEach((partition, entries) -> {
            List<ManifestEntry> added = entries.stream()
                    .filter(entry -> entry.kind() == ManifestEntry.Kind.ADD)
                    .toList();
            List<ManifestEntry> deleted = entries.stream()
                    .filter(entry -> entry.kind() == ManifestEntry.Kind.DELETE)
                    .toList();
            statistics.add(Json.object(
                    "spec",
                    store.paths().partitionSpec(partition),
                    "recordCount",
                    ManifestEntry.rowCount(added) - ManifestEntry.rowCount(deleted),
                    "fileSizeInBytes",
                    ManifestEntry.sizeBytes(added) - ManifestEntry.sizeBytes(deleted),
                    "fileCount",
                    added.size() - deleted.size(),
                    "lastFileCreationTime",
                    snapshot.timeMillis(),
                    "totalBuckets",
                    (added.isEmpty() ? deleted : added).get(0).totalBuckets()));
        });
        return statistics;
    }
}
