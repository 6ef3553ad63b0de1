package io.tarn.table;

import io.tarn.snapshot.Snapshot;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Deletes, updates and inserts that are worked out from one snapshot and committed as one. For one thread at a time.
 *
 * <p>Splits and messages can travel. Another process reads and writes them through a change of its own to the same
 * table, which it does not commit.
 */
public interface RowChange extends AutoCloseable {
    /** What the snapshot records as its operation. */
    enum Operation {
        DELETE,
        UPDATE,
        MERGE,
        /** New rows that depend on what the table holds. As in any insert, a key may occur twice among them. */
        INSERT
    }

    /**
     * What was committed.
     *
     * @param snapshot none if no row changed
     * @param deletedRows none if a primary-key table's files were dropped unread
     */
    record Result(Optional<Snapshot> snapshot, OptionalLong deletedRows, long updatedRows, long insertedRows) {}

    /**
     * The rows of the pinned snapshot, with those that are committed but wait for compaction to show them. In an append
     * table two more columns follow, which identify a row by its file and position.
     */
    Scan scan();

    /** The columns of the scan that deleting a row takes. Fails if the table's options allow no deletes. */
    List<String> columnsToDelete();

    /** The columns of the scan that setting these takes. Fails for a key, or if the options allow no updates. */
    List<String> columnsToUpdate(Collection<String> assigned);

    /**
     * Keeps a server from compacting an append table, which would fail this change. It lasts until the change is
     * committed or closed, and an hour at most. A change that was begun has that for three minutes without this call.
     */
    void holdFiles();

    /** Lets those three minutes outlast {@link #close}, and returns the name for {@link TableEditor#takeOverHold}. */
    String handOverHold();

    RowChangeWriter newWriter();

    /** Adds the message of a {@link RowChangeWriter}. */
    RowChange add(CommitMessage message);

    /**
     * Publishes the change, as {@link Commit#commit} does. Fails with {@code COMMIT_CONFLICT} if another commit has
     * since changed a row that this one changes, or added one that a merge might have matched instead of inserting. It
     * fails with {@code INVALID_DATA} if a row is changed twice.
     */
    Result commit();

    /** Deletes the messages' files, unless they may be committed. */
    @Override
    void close();
}
