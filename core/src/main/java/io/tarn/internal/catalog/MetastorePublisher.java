package io.tarn.internal.catalog;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.Publisher;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Publishes under the catalog's lock, if it has one, and tells the metastore afterwards. */
record MetastorePublisher(Metastore metastore) implements Publisher {
    @Override
    public void checkWritable(TableStore store) {
        if (metastore.locks().isEmpty()) {
            DIRECT.checkWritable(store);
        }
    }

    @Override
    public boolean publish(TableStore store, Snapshot snapshot, List<ManifestEntry> changes) {
        Optional<Locks> locks = metastore.locks();
        if (locks.isEmpty()) {
            metastore.checkCurrent(store);
            return DIRECT.publish(store, snapshot, changes);
        }
        try (Locks.Lease lease = locks.get().acquire(store.name())) {
            metastore.checkCurrent(store);
            if (!DIRECT.publish(store, snapshot, changes)) {
                return false;
            }
            return survived(lease, locks.get(), store, snapshot);
        }
    }

    /** If this process stalled past its lease, a Paimon writer may be replacing the file: look once it is done. */
    private static boolean survived(Locks.Lease lease, Locks locks, TableStore store, Snapshot snapshot) {
        try {
            if (lease.isHeld()) {
                return true;
            }
            locks.acquire(store.name()).close();
            return store.snapshots()
                    .find(snapshot.id())
                    .map(found -> Objects.equals(found.uuid(), snapshot.uuid()))
                    .orElse(true);
        } catch (TarnException e) {
            throw new TarnException(ErrorCode.COMMIT_UNKNOWN, String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public void published(TableStore store, Snapshot snapshot, List<ManifestEntry> changes) {
        metastore.committed(store, snapshot, changes);
    }
}
