package io.tarn.procedure;

import io.tarn.catalog.Catalog;
import io.tarn.error.TarnException;
import io.tarn.internal.cleanup.RetentionOptions;
import io.tarn.internal.plain.PlainTable;
import io.tarn.internal.table.StoredTable;
import io.tarn.operation.History;
import io.tarn.operation.Upkeep;
import io.tarn.schema.TableName;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Expiry, orphan removal and their kin. */
final class UpkeepProcedures {
    private static final Parameter<Integer> RETAIN_MAX =
            Parameter.integer("retain_max", 1, "Keep at most this many. Replaces `snapshot.num-retained.max`.");
    private static final Parameter<Integer> RETAIN_MIN =
            Parameter.integer("retain_min", 1, "Keep at least this many. Replaces `snapshot.num-retained.min`.");
    private static final Parameter<Instant> REPLACED_BEFORE =
            Parameter.time("older_than", "Expire those whose successor is older. Replaces `snapshot.time-retained`.");
    private static final Parameter<Integer> MAX_DELETES =
            Parameter.integer("max_deletes", 1, "Expire at most this many. Replaces `snapshot.expire.limit`.");

    private static final Parameter<Duration> PARTITION_AGE = Parameter.duration(
            "expiration_time", "The age at which a partition goes. Replaces `partition.expiration-time`.");
    private static final Parameter<String> FORMATTER =
            Parameter.text("timestamp_formatter", "The Java pattern of a partition's time, such as `yyyyMMdd`.");
    private static final Parameter<String> PATTERN =
            Parameter.text("timestamp_pattern", "That time from several keys, such as `$year-$month-$day`.");
    private static final Parameter<String> STRATEGY = Parameter.text(
            "expire_strategy", "Go by the partition's value (`values-time`) or newest file (`update-time`).");
    private static final Parameter<Integer> MAX_EXPIRES =
            Parameter.integer("max_expires", 1, "Drop at most this many, oldest first.");

    private static final Parameter<Instant> WRITTEN_BEFORE =
            Parameter.time("older_than", "Only files from before this time; by default a day ago.");
    private static final Parameter<Integer> PARALLELISM =
            Parameter.integer("parallelism", 1, "For engines that spread the work. One process uses its own cores.");
    private static final Parameter<Mode> MODE =
            Parameter.choice("mode", Mode.LOCAL, "`local` or `distributed`, for the same engines.");
    private static final Parameter<Boolean> FORCE =
            Parameter.flag("force", "Allow an `older_than` within the last hour. All writers must be stopped.");

    private static final Field PLANNED_FILES = Field.of("files_to_delete", DataTypes.array(DataTypes.STRING));

    static final List<Procedure> ALL = List.of(
            new Procedure(
                    "expire_snapshots",
                    "Deletes the oldest snapshots, and the files that only they used.",
                    List.of(
                            Parameter.TABLE,
                            RETAIN_MAX,
                            RETAIN_MIN,
                            REPLACED_BEFORE,
                            MAX_DELETES,
                            Parameter.OPTIONS,
                            Parameter.DRY_RUN),
                    RowType.of(
                            Field.of("deleted_snapshots_count", DataTypes.INT),
                            Field.of("last_deleted_snapshot_id", DataTypes.BIGINT),
                            Field.of("deleted_files_count", DataTypes.INT),
                            PLANNED_FILES),
                    UpkeepProcedures::expireSnapshots),
            new Procedure(
                    "expire_partitions",
                    "Drops old partitions, in one commit.",
                    List.of(
                            Parameter.TABLE,
                            PARTITION_AGE,
                            FORMATTER,
                            PATTERN,
                            STRATEGY,
                            MAX_EXPIRES,
                            Parameter.OPTIONS,
                            Parameter.DRY_RUN),
                    RowType.of(Field.of("expired_partitions", DataTypes.STRING)),
                    UpkeepProcedures::expirePartitions),
            new Procedure(
                    "expire_tags",
                    "Deletes the tags whose retention is over.",
                    List.of(Parameter.TABLE, Parameter.DRY_RUN),
                    RowType.of(Field.of("expired_tags", DataTypes.STRING)),
                    call -> upkeep(call, call.table()).expireTags().forEach(call::emit)),
            new Procedure(
                    "remove_orphan_files",
                    "Deletes old files that no snapshot, tag or branch uses. The table may be `db.*`.",
                    List.of(Parameter.TABLE, WRITTEN_BEFORE, Parameter.DRY_RUN, PARALLELISM, MODE, FORCE),
                    RowType.of(
                            Field.of("orphan_files_count", DataTypes.INT),
                            Field.of("orphan_bytes", DataTypes.BIGINT),
                            PLANNED_FILES),
                    UpkeepProcedures::removeOrphanFiles),
            Procedure.reporting(
                    "compact_manifest",
                    "Merges a table's manifests, so that planning is faster.",
                    List.of(Parameter.TABLE, Parameter.OPTIONS),
                    call -> Upkeep.of(call.table()).compactManifests() ? "Merged the manifests" : "Nothing to merge"),
            Procedure.reporting(
                    "purge_files",
                    "Deletes all rows, branches, tags, consumers and earlier snapshots, for good. The schema stays.",
                    List.of(Parameter.TABLE),
                    UpkeepProcedures::purge));

    private enum Mode {
        LOCAL,
        DISTRIBUTED
    }

    private UpkeepProcedures() {}

    private static Upkeep upkeep(Call call, Table table) {
        return call.isSet(Parameter.DRY_RUN) ? Upkeep.of(table).dryRun() : Upkeep.of(table);
    }

    private static void expireSnapshots(Call call) {
        Table table = call.table();
        Optional<Integer> max = call.find(RETAIN_MAX);
        int storedMin = RetentionOptions.MIN_SNAPSHOTS.get(table.schema().options());
        int min = call.find(RETAIN_MIN).orElse(Math.min(storedMin, max.orElse(storedMin)));
        if (max.isPresent() && max.get() < min) {
            throw TarnException.invalidArgument("'retain_max' is below 'retain_min'. Raise it, or leave one out.");
        }
        Map<String, String> options = new HashMap<>(Map.of(RetentionOptions.MIN_SNAPSHOTS.key(), String.valueOf(min)));
        max.ifPresent(value -> options.put(RetentionOptions.MAX_SNAPSHOTS.key(), value.toString()));
        call.find(MAX_DELETES).ifPresent(value -> options.put(RetentionOptions.EXPIRY_LIMIT.key(), value.toString()));
        Upkeep.Expired expired = upkeep(call, table.withOptions(options))
                .expireSnapshots(call.find(REPLACED_BEFORE).orElse(null));
        List<Long> ids = expired.snapshotIds();
        call.emit(
                ids.size(),
                ids.isEmpty() ? null : ids.get(ids.size() - 1),
                expired.files().size(),
                plan(call, expired.files()));
    }

    private static void expirePartitions(Call call) {
        Map<String, String> options = new HashMap<>();
        call.find(PARTITION_AGE)
                .ifPresent(age ->
                        options.put(RetentionOptions.PARTITION_TIME.key(), TimeUnit.MILLISECONDS.convert(age) + " ms"));
        call.find(FORMATTER).ifPresent(text -> options.put(RetentionOptions.PARTITION_FORMATTER.key(), text));
        call.find(PATTERN).ifPresent(text -> options.put(RetentionOptions.PARTITION_PATTERN.key(), text));
        call.find(STRATEGY).ifPresent(text -> options.put(RetentionOptions.PARTITION_STRATEGY.key(), text));
        call.find(MAX_EXPIRES)
                .ifPresent(count -> options.put(RetentionOptions.PARTITION_LIMIT.key(), count.toString()));
        upkeep(call, call.table().withOptions(options)).expirePartitions().forEach(call::emit);
    }

    private static void removeOrphanFiles(Call call) {
        Catalog catalog = call.caller().catalog();
        TableName given = call.caller().resolve(call.get(Parameter.TABLE));
        List<String> names = given.table().equals("*") ? catalog.listTables(given.database()) : List.of(given.table());
        Upkeep.Writers writers = call.isSet(FORCE) ? Upkeep.Writers.STOPPED : Upkeep.Writers.MAY_BE_RUNNING;
        List<FileStatus> files = new ArrayList<>();
        for (String name : names) {
            Table table = catalog.table(new TableName(given.database(), name));
            if (table instanceof PlainTable && given.table().equals("*")) {
                continue;
            }
            Upkeep upkeep = upkeep(call, table);
            files.addAll(call.find(WRITTEN_BEFORE)
                    .map(time -> upkeep.removeOrphanFiles(time, writers))
                    .orElseGet(upkeep::removeOrphanFiles));
        }
        call.emit(
                files.size(),
                files.stream().mapToLong(FileStatus::sizeBytes).sum(),
                plan(call, files.stream().map(FileStatus::location).toList()));
    }

    private static @Nullable List<String> plan(Call call, List<Location> files) {
        return call.isSet(Parameter.DRY_RUN)
                ? files.stream().map(Location::path).sorted().toList()
                : null;
    }

    private static String purge(Call call) {
        Table table = call.table()
                .withOptions(Map.of(
                        RetentionOptions.MIN_SNAPSHOTS.key(), "1",
                        RetentionOptions.MAX_SNAPSHOTS.key(), "1",
                        RetentionOptions.EXPIRY_LIMIT.key(), String.valueOf(Integer.MAX_VALUE)));
        // Whatever would stop the cleanup is found before anything is lost.
        Upkeep.of(table).dryRun().removeOrphanFiles();
        History history = History.of(table);
        if (table.name().branch().equals(TableName.MAIN_BRANCH)) {
            history.branches().forEach(history::deleteBranch);
        }
        history.tags().forEach(tag -> history.deleteTag(tag.name()));
        StoredTable.partsOf(table)
                .consumers()
                .list()
                .forEach(consumer -> history.deleteConsumer(consumer.consumerId()));
        table.newCommit().overwriteAll().commit();
        Upkeep.of(table).expireSnapshots();
        Upkeep.of(table).removeOrphanFiles();
        return "Purged " + table.name();
    }
}
