package io.tarn.cluster;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.commit.CommitStep;
import io.tarn.internal.compaction.AutomaticCompaction;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.internal.write.WrittenFiles;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.table.Commit;
import io.tarn.table.CommitMessage;
import io.tarn.table.RowChange;
import io.tarn.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Commits the steps of a streaming job exactly once. A job keeps one commit user for life, and raises the identifier with
 * each step. For one thread at a time.
 */
public final class StreamCommitter {
    private final Table table;
    private final String user;

    /**
     * What a step did.
     *
     * @param snapshot none if the step was empty or a repeat, or the table has no snapshots
     * @param compactions for {@link BackgroundCompactor}s; some tables show the rows only after these
     */
    public record Outcome(Optional<Snapshot> snapshot, List<CompactionRequest> compactions) {}

    public StreamCommitter(Table table, String user) {
        this.table = table;
        this.user = user;
    }

    /** Commits a step whose messages the engine has stored, so that a repeat of it has the same ones. It compacts nothing. */
    public Outcome commit(long identifier, List<? extends CommitMessage> messages, @Nullable Long watermark) {
        List<CompactionRequest> requests = new ArrayList<>();
        Commit commit = newCommit(storedStep(identifier, messages, watermark), requests);
        return new Outcome(commitUnlessRepeat(commit, messages, () -> {}), requests);
    }

    /** Like {@link #commit}, for a step that was restored after a restart, when its files may be gone. */
    public Outcome recommit(long identifier, List<? extends CommitMessage> messages, @Nullable Long watermark) {
        if (table instanceof StoredTable stored) {
            TableStore store = stored.store();
            if (storedStep(identifier, messages, watermark)
                    .isCommitted(store, table.latestSnapshot().orElse(null))) {
                return new Outcome(Optional.empty(), List.of());
            }
            writtenFiles(messages)
                    .forEach(message -> message.locations(store).forEach(file -> checkExists(store, file, identifier)));
        }
        return commit(identifier, messages, watermark);
    }

    private static void checkExists(TableStore store, Location file, long identifier) {
        if (!store.storage().fileExists(file)) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "Cannot restore step " + identifier + " of the job that writes " + store.name()
                            + ": no snapshot records it, and its file " + file
                            + " is gone, perhaps removed as an orphan. Restore an earlier checkpoint, or start without state.");
        }
    }

    /**
     * Commits, and compacts after, a step that the engine repeats by writing its rows again. The files of a repeat are deleted.
     *
     * @param overwrites whether the step replaces all rows
     */
    public Optional<Snapshot> commitOrDiscard(
            long identifier, List<? extends CommitMessage> messages, boolean overwrites) {
        Commit commit = stored().newStep(new CommitStep(user, identifier, null, 0), AutomaticCompaction::runAfter);
        try {
            return commitUnlessRepeat(overwrites ? commit.overwriteAll() : commit, messages, () -> {});
        } finally {
            commit.abort();
        }
    }

    /**
     * Commits all rows of a job without steps, which the engine may repeat with the same or other messages. The files of a
     * repeat are deleted. It compacts nothing.
     *
     * @param replacing says what the rows overwrite, if anything
     * @param plannedSnapshotId the latest snapshot before the job began, or 0
     */
    public Outcome commitWhole(
            List<? extends CommitMessage> messages,
            UnaryOperator<Commit> replacing,
            @Nullable Long watermark,
            long plannedSnapshotId) {
        List<CompactionRequest> requests = new ArrayList<>();
        Commit commit = replacing.apply(newCommit(whole(watermark, plannedSnapshotId), requests));
        Optional<Snapshot> snapshot = commitUnlessRepeat(commit, messages, () -> {
            commit.abort();
            requests.addAll(leftovers());
        });
        return new Outcome(snapshot, requests);
    }

    /**
     * Commits a change that was begun elsewhere, and that the engine may repeat with the same or other messages. The files
     * of a repeat are deleted, and so are those of a change that conflicts.
     *
     * @param snapshotId that of the change's scan, or 0
     */
    public void commitChange(RowChange.Operation operation, long snapshotId, List<? extends CommitMessage> messages) {
        RowChange change = stored().editor(() -> whole(null, snapshotId)).resume(operation, snapshotId);
        messages.forEach(change::add);
        try {
            change.scan().plan();
            change.commit();
        } catch (TarnException e) {
            if (isRepeat(e) || e.code() == ErrorCode.COMMIT_CONFLICT) {
                change.close();
            }
            if (!isRepeat(e)) {
                throw e;
            }
        }
    }

    /** Refuses any other kind of table. */
    private StoredTable stored() {
        StoredTable.writable(table);
        return (StoredTable) table;
    }

    private CommitStep whole(@Nullable Long watermark, long plannedSnapshotId) {
        return new CommitStep(user, CommitStep.BATCH_IDENTIFIER, watermark, plannedSnapshotId);
    }

    /** A job from an older savepoint uses its identifiers again, so only a snapshot after the messages counts. */
    private CommitStep storedStep(long identifier, List<? extends CommitMessage> messages, @Nullable Long watermark) {
        return new CommitStep(user, identifier, watermark, WrittenFiles.madeAfter(writtenFiles(messages)));
    }

    private static List<WrittenFiles> writtenFiles(List<? extends CommitMessage> messages) {
        return messages.stream()
                .filter(WrittenFiles.class::isInstance)
                .map(WrittenFiles.class::cast)
                .toList();
    }

    /** A commit that adds the compactions that it leaves to {@code requests}. */
    private Commit newCommit(CommitStep step, List<CompactionRequest> requests) {
        return table instanceof StoredTable stored
                ? stored.newStep(
                        step,
                        (store, snapshot, added) ->
                                requests.addAll(requests(AutomaticCompaction.dueAfter(store, snapshot, added))))
                : table.newCommit();
    }

    /** The commit itself looks for a repeat, at each attempt, since an earlier committer may still be running. */
    private static Optional<Snapshot> commitUnlessRepeat(
            Commit commit, List<? extends CommitMessage> messages, Runnable onRepeat) {
        messages.forEach(commit::add);
        try {
            return commit.commit();
        } catch (TarnException e) {
            if (!isRepeat(e)) {
                throw e;
            }
            onRepeat.run();
            return Optional.empty();
        }
    }

    private static boolean isRepeat(TarnException refusal) {
        return refusal.code() == ErrorCode.ALREADY_EXISTS;
    }

    /** The compactions that rows or their changelog still wait for. A job asks when it starts, after any {@link #recommit}. */
    public List<CompactionRequest> leftovers() {
        return table instanceof StoredTable stored ? requests(AutomaticCompaction.owed(stored.store())) : List.of();
    }

    private static List<CompactionRequest> requests(Map<BucketId, Boolean> buckets) {
        return buckets.entrySet().stream()
                .map(due -> new CompactionRequest(due.getKey(), due.getValue()))
                .toList();
    }
}
