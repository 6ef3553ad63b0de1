package io.tarn.internal.store;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import java.util.List;

/** Publishes with nothing but the storage's own exclusive create. */
record DirectPublisher(boolean hasRivals) implements Publisher {
    @Override
    public void checkWritable(TableStore store) {
        Location table = store.paths().root();
        if (hasRivals && !store.storage().createsAtomically(table)) {
            throw TarnException.unsupported(
                    "Cannot write to " + table
                            + ": its storage has no atomic create, so two writers could overwrite each other's commits. Use a JDBC or Hive catalog with 'lock.enabled' = 'true', or a REST catalog.");
        }
    }

    @Override
    public boolean publish(TableStore store, Snapshot snapshot, List<ManifestEntry> changes) {
        try {
            return store.snapshots().publish(snapshot);
        } catch (RuntimeException e) {
            throw new TarnException(ErrorCode.COMMIT_UNKNOWN, String.valueOf(e.getMessage()), e);
        }
    }
}
