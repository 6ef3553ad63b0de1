package io.tarn.table;

import io.tarn.predicate.Predicate;
import io.tarn.snapshot.Snapshot;
import java.util.Optional;

/** A pending change, built and then committed once. Not thread-safe. */
public interface Commit {
    /** Adds a writer's files. Where messages hold the same key, the one added later wins.  */
    Commit add(CommitMessage message);

    /** Replaces the partitions that receive rows. An unpartitioned table is replaced whole, even by no rows. */
    Commit overwriteWrittenPartitions();

    /** Replaces the partitions that match a condition on partition columns. The new rows must lie within them. */
    Commit overwrite(Predicate partitions);

    /** Replaces every row of the table. */
    default Commit overwriteAll() {
        return overwrite(Predicate.and());
    }

    /**
     * Publishes the change as one snapshot, durably, and then compacts and expires as the options say. A failure of those
     * does not fail the commit. After an error other than {@code COMMIT_UNKNOWN} or {@code COMMITTED_UNSEEN},
     * the table is unchanged,
     * and the messages can be aborted or added to a new commit. One that was committed before is refused, with
     * {@code ALREADY_EXISTS}.
     *
     * @return the new snapshot; none if there was nothing to change
     */
    Optional<Snapshot> commit();

    /** Deletes the messages' files instead of committing them. It does nothing if they may be committed. */
    void abort();
}
