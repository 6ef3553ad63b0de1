package io.tarn.operation;

import io.tarn.internal.history.StoredHistory;
import io.tarn.internal.history.Tags;
import io.tarn.internal.scan.TimeTravel;
import io.tarn.internal.store.HistoryKeeper;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import io.tarn.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tags, branches and consumers of a table, and its rollback. For a table that was loaded as {@code t$branch_b} they
 * are that branch's. Thread-safe.
 *
 * <pre>{@code
 * History history = History.of(table);
 * history.createTag("v1");
 * history.createBranch("trial", "v1");
 * }</pre>
 */
public final class History {
    private final Table table;

    private History(Table table) {
        this.table = table;
    }

    public static History of(Table table) {
        return new History(table);
    }

    /** In order of name. */
    public List<Tag> tags() {
        return StoredTable.partsOf(table).tags().list();
    }

    /** Tags the latest snapshot. */
    public Tag createTag(String name) {
        return createTag(name, null, null);
    }

    /** Without an id this tags the latest snapshot. Without a retention, {@code tag.default-time-retained} holds. */
    public Tag createTag(String name, @Nullable Long snapshotId, @Nullable Duration retention) {
        return keeper().createTag(name, snapshotId, retention);
    }

    /** Moves an existing tag, in one step, and deletes the files that only its old snapshot used. */
    public Tag replaceTag(String name, @Nullable Long snapshotId, @Nullable Duration retention) {
        return new Tags(store()).replace(name, snapshotId, retention);
    }

    /** Deletes a tag, and the files that only it used. */
    public void deleteTag(String name) {
        keeper().deleteTag(name);
    }

    /** The names of all branches but {@code main}, in order. */
    public List<String> branches() {
        return List.copyOf(StoredTable.partsOf(table).branches().list().keySet());
    }

    /** Starts a branch with the rows of a tag, or without one with no rows. */
    public void createBranch(String name, @Nullable String tag) {
        keeper().createBranch(name, tag);
    }

    /** Deletes a branch, and the files that only it used. */
    public void deleteBranch(String name) {
        keeper().deleteBranch(name);
    }

    /**
     * Replaces the main branch's snapshots, schemas and tags with a branch's, from the start of that branch on. Writers
     * must be stopped. If this is interrupted, call it again. Load the table again afterwards.
     *
     * @return the new latest snapshot
     */
    public Snapshot fastForward(String branch) {
        return keeper().fastForward(branch);
    }

    /**
     * Makes a snapshot the latest again. Later snapshots and their tags are deleted, and their ids will be used again. The
     * schema stays as it is. If this is interrupted, call it again.
     */
    public Snapshot rollbackTo(long snapshotId) {
        return rollbackTo(new Tags(store()).snapshot(snapshotId));
    }

    /** Like {@link #rollbackTo(long)}, for the snapshot of a tag, which may have expired. */
    public Snapshot rollbackToTag(String tag) {
        return rollbackTo(store().tags().read(tag).snapshot());
    }

    /** Like {@link #rollbackTo(long)}, for the last snapshot committed at or before a time. */
    public Snapshot rollbackToTime(Instant time) {
        return rollbackTo(TimeTravel.atTime(store(), time));
    }

    /** Has a consumer read this snapshot next. It must exist, or be the one that the next commit makes. */
    public void resetConsumer(String consumerId, long nextSnapshotId) {
        TableStore store = store();
        if (nextSnapshotId != table.latestSnapshot().map(Snapshot::id).orElse(0L) + 1) {
            store.snapshots().read(nextSnapshotId);
        }
        store.consumers().write(consumerId, nextSnapshotId);
    }

    /** Forgets a consumer, so that its snapshots can expire. */
    public void deleteConsumer(String consumerId) {
        store().consumers().deleteExisting(consumerId);
    }

    private Snapshot rollbackTo(Snapshot target) {
        keeper().rollbackTo(target);
        return target;
    }

    private HistoryKeeper keeper() {
        TableStore store = store();
        return store.environment().publisher().historyKeeper(store).orElseGet(() -> new StoredHistory(store));
    }

    private TableStore store() {
        return StoredTable.writable(table);
    }
}
