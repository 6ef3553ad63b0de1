package io.tarn.internal.catalog;

import io.tarn.schema.TableName;
import java.util.Optional;

/** Locks on the names of a catalog, shared with every process that uses it, Paimon's too. */
public interface Locks {
    /** Waits for the lock of a table, branch or view, and fails with {@code COMMIT_CONFLICT} if that takes too long. */
    Lease acquire(TableName name);

    /** What keeps a stalled holder from overwriting its successor's snapshot, if the metastore has that. */
    default Optional<SnapshotClaims> claims() {
        return Optional.empty();
    }

    /** A lock that is renewed in the background, so that it soon ends if its holder dies or stalls. */
    interface Lease extends AutoCloseable {
        /** Asks the metastore whether nobody else has had the lock since it was acquired. */
        boolean isHeld();

        /** Releases the lock, but never a successor's. Throws nothing: the lease ends by itself. */
        @Override
        void close();
    }
}
