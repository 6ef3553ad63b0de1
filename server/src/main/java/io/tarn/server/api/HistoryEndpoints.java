package io.tarn.server.api;

import io.tarn.error.TarnException;
import io.tarn.internal.history.Branches;
import io.tarn.internal.history.StoredHistory;
import io.tarn.internal.json.Json;
import io.tarn.internal.options.Option;
import io.tarn.internal.snapshot.ConsumerStore;
import io.tarn.server.access.Access;
import io.tarn.server.api.Routes.Need;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.http.ApiException;
import io.tarn.server.http.Tree;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Branches, tags and consumers. Clients also write tags and consumers straight to storage, so that is where they are read. */
record HistoryEndpoints(Services services) {
    private static final Option<Duration> RETENTION = Option.duration("timeRetained", null, "How long a tag is kept.");

    void addTo(Routes routes) {
        routes.table(
                "GET",
                "/branches",
                Need.READ,
                (call, table) ->
                        Map.of("branches", List.copyOf(table.branches().list().keySet())));
        routes.table("POST", "/branches", Need.WRITE, HistoryEndpoints::createBranch);
        routes.table(
                "DELETE",
                "/branches/{branch}",
                Need.WRITE,
                (call, table) -> remove(call, table, branch -> table.history().deleteBranch(branch)));
        routes.table("POST", "/branches/{branch}/forward", Need.WRITE, (call, table) -> {
            // The branch's schemas replace the table's.
            call.require(table.entry().resource(), Access.ALTER);
            services.rewrites().fastForward(call.caller(), table.main(), branch(call, table));
            return Routes.DONE;
        });
        routes.table("POST", "/branches/{branch}/rename", Need.WRITE, (call, table) -> {
            String name = call.noting(call.body().text("toBranch"));
            return remove(
                    call,
                    table,
                    branch ->
                            ApiException.about("BRANCH", name, () -> new Branches(table.store()).rename(branch, name)));
        });
        routes.table("GET", "/tags", Need.READ, (call, table) -> {
            String prefix = Objects.requireNonNullElse(call.exchange().findParameter("tagNamePrefix"), "");
            return Tree.page(
                    "tags",
                    call.paging()
                            .among(
                                    table.tags().names().stream().filter(name -> name.startsWith(prefix)),
                                    name -> name,
                                    Comparator.naturalOrder()));
        });
        routes.table("POST", "/tags", Need.WRITE, HistoryEndpoints::createTag);
        routes.table("GET", "/tags/{tag}", Need.READ, HistoryEndpoints::tag);
        routes.table("DELETE", "/tags/{tag}", Need.WRITE, (call, table) -> {
            StoredHistory history = table.history();
            ApiException.about("TAG", call.parameter("tag"), () -> history.deleteTag(call.parameter("tag")));
            return Routes.DONE;
        });
        routes.table(
                "GET",
                "/consumers",
                Need.READ,
                (call, table) -> Tree.page(
                        "consumers",
                        call.paging()
                                .among(
                                        table.consumers().list().stream(),
                                        ConsumerStore.Position::consumerId,
                                        Comparator.naturalOrder())
                                .map(position -> Json.object(
                                        "consumerId",
                                        position.consumerId(),
                                        "nextSnapshot",
                                        position.nextSnapshotId()))));
        routes.table("POST", "/consumers/reset", Need.WRITE, HistoryEndpoints::resetConsumer);
    }

    private static Object createBranch(Call call, HostedTable table) {
        String tag = call.body().findText("fromTag");
        if (tag != null && table.tags().find(tag).isEmpty()) {
            throw ApiException.missing("TAG", tag);
        }
        String branch = call.noting(call.body().text("branch"));
        StoredHistory history = table.history();
        ApiException.about("BRANCH", branch, () -> history.createBranch(branch, tag));
        return Routes.DONE;
    }

    private static String branch(Call call, HostedTable table) {
        String branch = call.parameter("branch");
        if (!table.branches().list().containsKey(branch)) {
            throw ApiException.missing("BRANCH", branch);
        }
        return branch;
    }

    /** Takes a branch from its name, under the lock, so that no commit lands where it was. */
    private Object remove(Call call, HostedTable table, Consumer<String> removal) {
        return services.journal().locked(table, () -> {
            String branch = branch(call, table);
            services.definitions().current(table.main()).textMap("options").forEach((key, value) -> {
                if (key.startsWith("scan.") && key.endsWith("-branch") && value.equals(branch)) {
                    throw TarnException.invalidArgument("The table's option '" + key + "' names the branch '" + branch
                            + "'. Remove the option first.");
                }
            });
            removal.accept(branch);
            return Routes.DONE;
        });
    }

    private static Object createTag(Call call, HostedTable table) {
        String name = call.noting(call.body().text("tagName"));
        Long snapshotId = call.body().findNumber("snapshotId");
        String retained = call.body().findText(RETENTION.key());
        try {
            table.history()
                    .createTag(
                            name,
                            snapshotId,
                            retained == null ? null : RETENTION.parse("member", RETENTION.key(), retained));
        } catch (TarnException e) {
            throw switch (e.code()) {
                case NOT_FOUND -> ApiException.missing("SNAPSHOT", Objects.requireNonNullElse(snapshotId, "LATEST"));
                case ALREADY_EXISTS -> ApiException.taken("TAG", name);
                default -> e;
            };
        }
        return Routes.DONE;
    }

    private static Object tag(Call call, HostedTable table) {
        String name = call.parameter("tag");
        Tag tag = table.tags().find(name).orElseThrow(() -> ApiException.missing("TAG", name));
        LocalDateTime created = tag.createTime();
        return Json.object(
                "tagName",
                name,
                "snapshot",
                table.taggedJson(name)
                        .orElseThrow(() -> ApiException.missing("TAG", name))
                        .toMap(),
                "tagCreateTime",
                Tree.orNull(
                        created == null
                                ? null
                                : created.atZone(ZoneId.systemDefault())
                                        .toInstant()
                                        .toEpochMilli()),
                "tagTimeRetained",
                Tree.orNull(Objects.toString(tag.retention(), null)));
    }

    private static Object resetConsumer(Call call, HostedTable table) {
        String consumer = call.noting(call.body().text("consumerId"));
        Long next = call.body().findNumber("nextSnapshotId");
        if (next == null) {
            table.consumers().delete(consumer);
        } else {
            if (next != table.snapshots().latest().map(Snapshot::id).orElse(0L) + 1
                    && table.snapshots().find(next).isEmpty()) {
                // Paimon's client would take a 404 for a missing table.
                throw TarnException.invalidArgument(
                        table.name() + " has no snapshot " + next + ". Name one that it keeps, or the next.");
            }
            table.consumers().write(consumer, next);
        }
        return Routes.DONE;
    }
}
