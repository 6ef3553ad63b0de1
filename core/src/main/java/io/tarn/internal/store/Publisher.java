package io.tarn.internal.store;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** How a table's catalog makes its next snapshot appear. Conflict checks and retries lie above this. Thread-safe. */
// No deadlock: a DirectPublisher is only ever made by this interface, which is therefore initialised first.
@SuppressWarnings("ClassInitializationDeadlock")
public interface Publisher {
    /** Straight to storage, by an exclusive create. */
    Publisher DIRECT = new DirectPublisher(true);

    /** For a table that no other writer can reach, so that any storage will do. */
    Publisher PRIVATE = new DirectPublisher(false);

    /** Refuses a directory in which only a lock could keep writers apart. */
    static void requireAtomicCreate(Storage storage, Location table) {
        if (!storage.createsAtomically(table)) {
            throw TarnException.unsupported(
                    "Cannot write to " + table
                            + ": its storage has no atomic create, so two writers could overwrite each other's commits. Use a JDBC or Hive catalog with 'lock.enabled' = 'true', or a REST catalog.");
        }
    }

    /** The failure of a publication that may have taken effect. */
    static TarnException unknownOutcome(RuntimeException cause) {
        return new TarnException(ErrorCode.COMMIT_UNKNOWN, String.valueOf(cause.getMessage()), cause);
    }

    /** Refuses a table on which two writers could overwrite each other's commits. */
    void checkWritable(TableStore store);

    /**
     * Makes a snapshot the table's next, durably. Only an exception with the code {@code COMMIT_UNKNOWN} leaves it open
     * whether it did.
     *
     * @param previous the snapshot that it builds on
     * @param changes the files that the snapshot adds and deletes
     * @return false if its id was taken
     */
    boolean publish(TableStore store, @Nullable Snapshot previous, Snapshot snapshot, List<ManifestEntry> changes);

    /** Runs a step that creates a schema, tag or branch, under a lock if storage cannot keep rivals apart. */
    default boolean exclusively(TableStore store, BooleanSupplier creation) {
        checkWritable(store);
        return creation.getAsBoolean();
    }

    /** Whether commits go through a server, which may compact the table by itself. */
    default boolean isServed() {
        return false;
    }

    /** The snapshots of the branch that a name gives. */
    default SnapshotStore snapshots(TableName name, Storage storage, Location branchRoot) {
        return new SnapshotStore(storage, branchRoot);
    }

    /** Who changes tags, branches and the past; absent if that is done straight in storage. */
    default Optional<HistoryKeeper> historyKeeper(TableStore store) {
        return Optional.empty();
    }

    /** Runs once a snapshot is known to stand. A failure here does not fail the commit. */
    default void published(TableStore store, Snapshot snapshot, List<ManifestEntry> changes) {}
}
