package io.tarn.internal.rest;

import io.tarn.error.TarnException;
import io.tarn.internal.cleanup.RetentionOptions;
import io.tarn.internal.evolution.Transition;
import io.tarn.internal.history.Branches;
import io.tarn.internal.json.Json;
import io.tarn.internal.store.HistoryKeeper;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Has the server change a table's history. These calls carry no table id, so the id is checked just before each. */
record RestHistory(BoundTable table, TableStore store) implements HistoryKeeper {
    @Override
    public Tag createTag(String name, @Nullable Long snapshotId, @Nullable Duration retention) {
        // A name that could never be deleted is refused now.
        RestRequest.segments(name);
        store.tags().location(name);
        String retained = Optional.ofNullable(retention)
                .or(() -> RetentionOptions.TAG_TIME.find(store.options()))
                .map(time -> time.toMillis() + " ms")
                .orElse(null);
        send(RestRequest.post(
                        path("tags"), Json.object("tagName", name, "snapshotId", snapshotId, "timeRetained", retained))
                .named("CreateTag"));
        return store.tags().read(name);
    }

    @Override
    public void deleteTag(String name) {
        store.tags().location(name);
        send(RestRequest.delete(path("tags", name)).named("DropTag"));
    }

    @Override
    public void createBranch(String name, @Nullable String tag) {
        RestRequest.segments(name);
        Branches.checkName(name);
        store.branches().root(name);
        send(RestRequest.post(path("branches"), Json.object("branch", name, "fromTag", tag))
                .named("CreateBranch"));
    }

    @Override
    public void deleteBranch(String name) {
        new Branches(store).other(name);
        send(RestRequest.delete(path("branches", name)).named("DropBranch"));
    }

    @Override
    public Snapshot fastForward(String branch) {
        new Branches(store).other(branch);
        send(RestRequest.post(path("branches", branch, "forward"), Map.of()).named("FastForwardBranch"));
        return store.snapshots().latest().orElseThrow(table::gone);
    }

    @Override
    public void rollbackTo(Snapshot target) {
        store.policy().refuseUnlessEmpty("roll back " + store.name());
        Transition.checkRestorable(store, target);
        Object instant = store.snapshots().holds(target)
                ? Json.object("type", "snapshot", "snapshotId", target.id())
                : Json.object("type", "tag", "tagName", tagOf(target));
        send(RestRequest.post(path("rollback"), Map.of("instant", instant)).named("RollbackToSnapshot"));
    }

    private String tagOf(Snapshot expired) {
        return store.tags().list().stream()
                .filter(tag -> tag.snapshot().equals(expired))
                .map(Tag::name)
                .findFirst()
                .orElseThrow(() -> TarnException.notFound("Cannot roll " + store.name() + " back to snapshot "
                        + expired.id() + ": it has just expired. Choose a later one."));
    }

    private String path(String... below) {
        return table.path(store.name(), below);
    }

    private void send(RestRequest request) {
        table.confirm();
        table.client().transport().send(request);
    }
}
