package io.tarn.procedure;

import io.tarn.error.TarnException;
import io.tarn.internal.scan.TimeTravel;
import io.tarn.internal.table.StoredTable;
import io.tarn.operation.History;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import io.tarn.table.Table;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Tags, branches, consumers and rollback. */
final class HistoryProcedures {
    private static final Parameter<String> TAG =
            Parameter.text("tag", "The tag's name.").asRequired();
    private static final Parameter<Long> TAGGED = Parameter.count(
                    "snapshot_id", 1, "The snapshot; by default the latest.")
            .alias("snapshot");
    private static final Parameter<Duration> RETENTION =
            Parameter.duration("time_retained", "How long the tag is kept; by default for ever.");
    private static final Parameter<String> BRANCH =
            Parameter.text("branch", "The branch's name.").asRequired();
    private static final Parameter<String> SOURCE =
            Parameter.text("tag", "The tag to start from; without one it is empty.");
    private static final Parameter<Boolean> IF_ABSENT = Parameter.flag(
                    "ignore_if_exists", "Do nothing if the branch exists.")
            .alias("ignoreIfExists");
    private static final Parameter<String> TO_TAG = Parameter.text("tag", "The tag to return to.");
    private static final Parameter<Long> TO_SNAPSHOT =
            Parameter.count("snapshot_id", 1, "The snapshot to return to.").alias("snapshot");
    private static final Parameter<String> TO_VERSION = Parameter.text("version", "A tag, or else a snapshot id.");
    private static final Parameter<Instant> TO_TIME = new Parameter<>(
            "timestamp",
            List.of(),
            DataTypes.BIGINT,
            true,
            "The time to return to, in epoch milliseconds or as text.",
            "epoch milliseconds, or a time such as 2024-12-31 23:59:59",
            text -> text.matches("\\d+") ? Instant.ofEpochMilli(Long.parseLong(text)) : TimeTravel.parseTime(text));
    private static final Parameter<String> CONSUMER =
            Parameter.text("consumer_id", "The consumer.").alias("consumerId").asRequired();
    private static final Parameter<Long> NEXT_SNAPSHOT = Parameter.count(
                    "next_snapshot_id", 1, "The snapshot that it reads next; without one the consumer is deleted.")
            .alias("nextSnapshotId");

    private static final RowType ROLLED_BACK = RowType.of(
            Field.of("previous_snapshot_id", DataTypes.BIGINT), Field.of("current_snapshot_id", DataTypes.BIGINT));

    static final List<Procedure> ALL = List.of(
            Procedure.reporting(
                    "create_tag",
                    "Names a snapshot, which keeps it readable after it expires.",
                    List.of(Parameter.TABLE, TAG, TAGGED, RETENTION),
                    call -> describe(history(call)
                            .createTag(
                                    call.get(TAG),
                                    call.find(TAGGED).orElse(null),
                                    call.find(RETENTION).orElse(null)))),
            Procedure.reporting(
                    "replace_tag",
                    "Moves a tag to another snapshot.",
                    List.of(Parameter.TABLE, TAG, TAGGED, RETENTION),
                    call -> describe(history(call)
                            .replaceTag(
                                    call.get(TAG),
                                    call.find(TAGGED).orElse(null),
                                    call.find(RETENTION).orElse(null)))),
            Procedure.reporting(
                    "delete_tag",
                    "Deletes a tag, and the files that only it used.",
                    List.of(Parameter.TABLE, TAG),
                    HistoryProcedures::deleteTag),
            Procedure.reporting(
                    "create_branch",
                    "Starts a branch, which is then the table `t$branch_NAME`.",
                    List.of(Parameter.TABLE, BRANCH, SOURCE, IF_ABSENT),
                    HistoryProcedures::createBranch),
            Procedure.reporting(
                    "delete_branch",
                    "Deletes a branch, and the files that only it used.",
                    List.of(Parameter.TABLE, BRANCH),
                    HistoryProcedures::deleteBranch),
            Procedure.reporting(
                    "fast_forward",
                    "Replaces the main branch's snapshots, schemas and tags with a branch's, from its start on.",
                    List.of(Parameter.TABLE, BRANCH),
                    call -> "The main branch is at snapshot "
                            + history(call).fastForward(call.get(BRANCH)).id()),
            new Procedure(
                    "rollback_to",
                    "Returns to a tag or snapshot, and deletes the later snapshots and their tags.",
                    List.of(Parameter.TABLE, TO_TAG, TO_SNAPSHOT),
                    ROLLED_BACK,
                    HistoryProcedures::rollBack),
            new Procedure(
                    "rollback",
                    "The same as `rollback_to`, as Spark spells it.",
                    List.of(Parameter.TABLE, TO_VERSION, TO_SNAPSHOT, TO_TAG),
                    ROLLED_BACK,
                    HistoryProcedures::rollBack),
            new Procedure(
                    "rollback_to_timestamp",
                    "Returns to the last snapshot at or before a time.",
                    List.of(Parameter.TABLE, TO_TIME),
                    ROLLED_BACK,
                    HistoryProcedures::rollBack),
            Procedure.reporting(
                    "reset_consumer",
                    "Moves or deletes a consumer. Stop its reader first.",
                    List.of(Parameter.TABLE, CONSUMER, NEXT_SNAPSHOT),
                    HistoryProcedures::resetConsumer));

    private HistoryProcedures() {}

    private static History history(Call call) {
        return History.of(call.table());
    }

    private static String describe(Tag tag) {
        return "Tagged snapshot " + tag.snapshot().id() + " as " + tag.name();
    }

    private static String deleteTag(Call call) {
        history(call).deleteTag(call.get(TAG));
        return "Deleted the tag " + call.get(TAG);
    }

    private static String createBranch(Call call) {
        String name = call.get(BRANCH);
        if (call.isSet(IF_ABSENT) && history(call).branches().contains(name)) {
            return "The branch " + name + " exists";
        }
        history(call).createBranch(name, call.find(SOURCE).orElse(null));
        return "Created the branch " + name;
    }

    private static String deleteBranch(Call call) {
        history(call).deleteBranch(call.get(BRANCH));
        return "Deleted the branch " + call.get(BRANCH);
    }

    private static void rollBack(Call call) {
        Table table = call.table();
        History history = History.of(table);
        List<Supplier<Snapshot>> ways = new ArrayList<>();
        call.find(TO_TAG).ifPresent(tag -> ways.add(() -> history.rollbackToTag(tag)));
        call.find(TO_SNAPSHOT).ifPresent(id -> ways.add(() -> history.rollbackTo(id)));
        call.find(TO_TIME).ifPresent(time -> ways.add(() -> history.rollbackToTime(time)));
        call.find(TO_VERSION)
                .ifPresent(version ->
                        ways.add(() -> history.rollbackTo(TimeTravel.atVersion(StoredTable.partsOf(table), version)
                                .id())));
        if (ways.size() != 1) {
            throw TarnException.invalidArgument(
                    "A rollback takes one place to return to. Give a tag or a snapshot id.");
        }
        Long previousId = table.latestSnapshot().map(Snapshot::id).orElse(null);
        call.emit(previousId, ways.get(0).get().id());
    }

    private static String resetConsumer(Call call) {
        String id = call.get(CONSUMER);
        Optional<Long> next = call.find(NEXT_SNAPSHOT);
        if (next.isEmpty()) {
            history(call).deleteConsumer(id);
            return "Deleted the consumer " + id;
        }
        history(call).resetConsumer(id, next.get());
        return "The consumer " + id + " reads snapshot " + next.get() + " next";
    }
}
