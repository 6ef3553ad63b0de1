package io.tarn.internal.system;

import static io.tarn.internal.system.Listing.NUMBER;
import static io.tarn.internal.system.Listing.TEXT;
import static io.tarn.internal.system.Listing.TIME;
import static io.tarn.internal.system.Listing.localTime;

import io.tarn.internal.json.Json;
import io.tarn.internal.scan.RowSource;
import io.tarn.internal.schema.TypeJson;
import io.tarn.internal.snapshot.ConsumerStore;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The system tables of snapshots, schemas, options, tags, branches and consumers. */
final class HistoryListings {
    static final RowSource SNAPSHOTS = Listing.of(HistoryListings::snapshots)
            .required("snapshot_id", NUMBER, Snapshot::id)
            .required("schema_id", NUMBER, Snapshot::schemaId)
            .required("commit_user", TEXT, Snapshot::commitUser)
            .required("commit_identifier", NUMBER, Snapshot::commitIdentifier)
            .required("commit_kind", TEXT, snapshot -> snapshot.commitKind().name())
            .required("commit_time", TIME, snapshot -> localTime(snapshot.timeMillis()))
            .required("base_manifest_list", TEXT, snapshot -> snapshot.base().fileName())
            .required("delta_manifest_list", TEXT, snapshot -> snapshot.delta().fileName())
            .optional(
                    "changelog_manifest_list",
                    TEXT,
                    snapshot -> snapshot.changelog() == null
                            ? null
                            : snapshot.changelog().fileName())
            .optional("total_record_count", NUMBER, Snapshot::totalRecordCount)
            .optional("delta_record_count", NUMBER, Snapshot::deltaRecordCount)
            .optional("changelog_record_count", NUMBER, Snapshot::changelogRecordCount)
            .optional("watermark", NUMBER, Snapshot::watermark)
            .optional("next_row_id", NUMBER, Snapshot::nextRowId)
            .optional("operation", TEXT, Snapshot::operation)
            .optional("writer_version", TEXT, Snapshot::writerVersion)
            .showingNoValues("total_record_count", "delta_record_count", "changelog_record_count", "next_row_id");

    static final RowSource SCHEMAS = Listing.of((store, snapshot) -> schemas(store))
            .required("schema_id", NUMBER, TableSchema::id)
            .required(
                    "fields",
                    TEXT,
                    schema -> json(TypeJson.write(schema.columns().fields())))
            .required("partition_keys", TEXT, schema -> json(schema.partitionKeys()))
            .required("primary_keys", TEXT, schema -> json(schema.primaryKey()))
            .required("options", TEXT, schema -> json(schema.options()))
            .optional("comment", TEXT, TableSchema::comment)
            .required("update_time", TIME, schema -> localTime(schema.timeMillis()))
            .showingNoValues();

    static final RowSource OPTIONS = Listing.of((store, snapshot) -> List.copyOf(
                    store.schemas().read(store.schema().id()).options().entrySet()))
            .required("key", TEXT, Map.Entry::getKey)
            .required("value", TEXT, Map.Entry::getValue)
            .showingNoValues();

    static final RowSource TAGS = Listing.ofPresent(store -> store.tags().list())
            .required("tag_name", TEXT, Tag::name)
            .required("snapshot_id", NUMBER, tag -> tag.snapshot().id())
            .required("schema_id", NUMBER, tag -> tag.snapshot().schemaId())
            .required("commit_time", TIME, tag -> localTime(tag.snapshot().timeMillis()))
            .optional("record_count", NUMBER, tag -> tag.snapshot().totalRecordCount())
            .optional(
                    "create_time",
                    TIME,
                    tag -> tag.createTime() == null ? null : tag.createTime().truncatedTo(ChronoUnit.MILLIS))
            .optional(
                    "time_retained",
                    TEXT,
                    tag -> tag.retention() == null ? null : tag.retention().toString())
            .showingNoValues("record_count");

    static final RowSource BRANCHES = Listing.ofPresent(store -> store.branches().list().entrySet().stream()
                    .map(branch -> Map.entry(branch.getKey(), store.branches().createdMillis(branch.getValue())))
                    .toList())
            .required("branch_name", TEXT, Map.Entry::getKey)
            .required("create_time", TIME, branch -> localTime(branch.getValue()))
            .showingNoValues();

    static final RowSource CONSUMERS = Listing.ofPresent(
                    store -> store.consumers().list())
            .required("consumer_id", TEXT, ConsumerStore.Position::consumerId)
            .required("next_snapshot_id", NUMBER, ConsumerStore.Position::nextSnapshotId)
            .showingNoValues();

    private HistoryListings() {}

    private static List<Snapshot> snapshots(TableStore store, @Nullable Snapshot last) {
        return store.snapshotsUpTo(last == null ? 0 : last.id());
    }

    private static List<TableSchema> schemas(TableStore store) {
        return Arrays.stream(store.schemas().ids())
                .filter(id -> id <= store.schema().id())
                .mapToObj(store.schemas()::read)
                .toList();
    }

    private static String json(Object tree) {
        return Json.text(tree);
    }
}
