package io.tarn.server.catalog;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.internal.schema.TableFeatures;
import io.tarn.internal.snapshot.SnapshotJson;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.server.access.Caller;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks and starts the changes that replace part of a table's history. */
public record Rewrites(Journal journal, Guards guards) {
    /** Deletes the snapshots after one.
     *
     * @param expectedLatestId if given, the rollback fails unless that is the latest snapshot */
    public void rollBack(Caller caller, HostedTable table, @Nullable Long expectedLatestId, Supplier<Snapshot> target) {
        journal.run(caller, table, () -> {
            long latest = table.snapshots().latest().map(Snapshot::id).orElse(0L);
            if (expectedLatestId != null && expectedLatestId != latest) {
                throw new TarnException(
                        ErrorCode.COMMIT_CONFLICT,
                        "Nothing was rolled back: the latest snapshot of " + table.name() + " is " + latest + ", not "
                                + expectedLatestId + ".");
            }
            Snapshot snapshot = target.get();
            return Rewrite.of(
                    Rewrite.Kind.ROLL_BACK, SnapshotJson.toTree(snapshot), newestMillis(snapshot.id(), table));
        });
    }

    /** Deletes the schemas after one, if nothing uses them. */
    public void rollBackSchema(Caller caller, HostedTable table, long schemaId) {
        journal.run(caller, table, () -> {
            TableStore store = table.store();
            TableSchema target = store.schemas()
                    .find(schemaId)
                    .orElseThrow(() -> TarnException.invalidArgument(
                            table.name() + " has no schema " + schemaId + ". Name an earlier one."));
            guards.checkKeepsColumns(table.entry(), store.schema().columns(), target.columns());
            Stream.concat(snapshotsFrom(0, store), store.tags().list().stream().map(Tag::snapshot))
                    .filter(snapshot -> snapshot.schemaId() > schemaId)
                    .findFirst()
                    .ifPresent(snapshot -> {
                        throw TarnException.invalidArgument(
                                "Cannot go back to schema " + schemaId + ": snapshot " + snapshot.id() + " uses schema "
                                        + snapshot.schemaId() + ". Roll the table back first.");
                    });
            return Rewrite.of(Rewrite.Kind.ROLL_BACK_SCHEMA, Map.of("id", schemaId), latestMillis(table));
        });
    }

    public void fastForward(Caller caller, HostedTable main, String branch) {
        journal.run(caller, main, () -> {
            HostedTable source = main.onBranch(branch);
            ForeignTypes types = new ForeignTypes();
            guards.checkKeepsColumns(
                    main.entry(),
                    main.open(types).schema().columns(),
                    source.open(types).schema().columns());
            return Rewrite.of(Rewrite.Kind.FAST_FORWARD, Map.of("branch", branch), newestMillis(0, main, source));
        });
    }

    /** Empties a Paimon table and gives it another schema. Its history stays. */
    void replace(Caller caller, HostedTable table, TableDraft draft) {
        TableSchema first = draft.firstSchema(table.catalog());
        journal.run(caller, table, () -> {
            TableSchema old = table.open(draft.types()).schema();
            TableFeatures.checkWritable(table.name(), old);
            TableFeatures.checkWritable(table.name(), first);
            if (!old.partitionKeys().equals(first.partitionKeys())
                    || !old.partitionType()
                            .children()
                            .equals(first.partitionType().children())) {
                throw TarnException.invalidArgument(
                        "Cannot replace " + table.name() + " with other partition keys. Drop it and create it again.");
            }
            return Rewrite.of(
                    Rewrite.Kind.REPLACE,
                    draft.types()
                            .reveal(TableDefinitions.json(SchemaFactory.replacing(old, first)))
                            .toMap(),
                    latestMillis(table));
        });
    }

    private static long latestMillis(HostedTable table) {
        return table.snapshots().latest().map(Snapshot::timeMillis).orElse(0L);
    }

    /** Writers' clocks differ, so the latest snapshot need not have the latest time. */
    private static long newestMillis(long fromId, HostedTable... branches) {
        return Stream.of(branches)
                .flatMap(branch -> snapshotsFrom(fromId, branch.store()))
                .mapToLong(Snapshot::timeMillis)
                .max()
                .orElse(0);
    }

    private static Stream<Snapshot> snapshotsFrom(long firstId, TableStore store) {
        return store.snapshotsAmong(Arrays.stream(store.snapshots().ids()).filter(id -> id >= firstId)).stream();
    }
}
