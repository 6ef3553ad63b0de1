package io.tarn.server.catalog;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.snapshot.SnapshotJson;
import io.tarn.internal.table.StoredTable;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableSchema;
import io.tarn.table.Table;
import java.util.Map;

/**
 * A change of a table's history that can be applied again, from wherever it stopped.
 *
 * @param target what the kind needs: a snapshot, a schema's id, a branch's name or a schema
 * @param newestMillis the time of the newest snapshot that it knew of
 */
record Rewrite(Kind kind, JsonObject target, long newestMillis) {
    enum Kind {
        ROLL_BACK,
        ROLL_BACK_SCHEMA,
        FAST_FORWARD,
        REPLACE
    }

    /** The target passes through JSON, so that the first attempt sees what a later one would. */
    static Rewrite of(Kind kind, Object target, long newestMillis) {
        return new Rewrite(kind, JsonObject.parse(Json.text(target)), newestMillis);
    }

    static Rewrite of(JsonObject json) {
        return new Rewrite(Kind.valueOf(json.text("kind")), json.object("target"), json.number("newestMillis"));
    }

    Object toTree() {
        return Map.of("kind", kind.name(), "target", target.toMap(), "newestMillis", newestMillis);
    }

    /** Another program may have committed straight to storage since the interruption, and that is never undone. */
    void requireNoNewerCommit(HostedTable table) {
        table.snapshots()
                .latest()
                .filter(latest ->
                        latest.timeMillis() > newestMillis && (kind != Kind.REPLACE || latest.totalRecordCount() > 0))
                .ifPresent(latest -> {
                    throw new TarnException(
                            ErrorCode.COMMIT_CONFLICT, "Snapshot " + latest.id() + " was committed meanwhile.");
                });
    }

    void apply(HostedTable table) {
        switch (kind) {
            case ROLL_BACK -> table.history().rollbackTo(SnapshotJson.fromTree(target));
            case ROLL_BACK_SCHEMA -> deleteLaterSchemas(table);
            case FAST_FORWARD -> table.history().fastForward(target.text("branch"));
            case REPLACE -> replace(table);
        }
    }

    private void deleteLaterSchemas(HostedTable table) {
        SchemaStore schemas = table.schemas();
        long[] ids = schemas.ids();
        for (int i = ids.length - 1; i >= 0 && ids[i] > target.number("id"); i--) {
            table.storage().delete(schemas.location(ids[i]));
        }
    }

    private void replace(HostedTable table) {
        ForeignTypes types = new ForeignTypes();
        Table old = table.open(types);
        TableSchema schema = TableDefinitions.schemaOf(
                types.hide(target), table.catalog().environment().clock().millis());
        if (old.schema().id() < schema.id()) {
            if (old.latestSnapshot()
                    .filter(latest -> latest.totalRecordCount() > 0)
                    .isPresent()) {
                old.newCommit().overwrite(Predicate.and()).commit();
            }
            if (StoredTable.partsOf(old).schemas().publish(schema)) {
                return;
            }
        }
        if (!table.open(types).schema().columns().equals(schema.columns())) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "Another program altered " + table.name() + " while it was being replaced. Try again.");
        }
    }
}
