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
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Publishes under the catalog's lock, if it has one, and tells the metastore afterwards. */
record MetastorePublisher(Metastore metastore) implements Publisher {
    @Override
    public void checkWritable(TableStore store) {
        if (metastore.locks().isEmpty()) {
            DIRECT.checkWritable(store);
        }
    }

    @Override
    public boolean publish(
            TableStore store, @Nullable Snapshot previous, Snapshot snapshot, List<ManifestEntry> changes) {
        Optional<Locks> locks = metastore.locks();
        if (locks.isEmpty()) {
            metastore.checkCurrent(store);
            return DIRECT.publish(store, previous, snapshot, changes);
        }
        try (Locks.Lease lease = locks.get().acquire(store.name())) {
            metastore.checkCurrent(store);
            boolean published = createsAtomically(store)
                    ? DIRECT.publish(store, previous, snapshot, changes)
                    : lease.isHeld() && publishClaimed(locks.get(), store, previous, snapshot, changes);
            return published && survived(lease, locks.get(), store, snapshot);
        }
    }

    @Override
    public boolean exclusively(TableStore store, BooleanSupplier creation) {
        Optional<Locks> locks = metastore.locks();
        if (locks.isEmpty() || createsAtomically(store)) {
            return DIRECT.exclusively(store, creation);
        }
        try (Locks.Lease lease = locks.get().acquire(store.name())) {
            boolean created = creation.getAsBoolean();
            if (created && !lease.isHeld()) {
                throw new TarnException(
                        ErrorCode.COMMIT_UNKNOWN,
                        "The change to " + store.name()
                                + " may have met another of the same name, since this process stalled and lost its lock. Look at the result.");
            }
            return created;
        }
    }

    private static boolean createsAtomically(TableStore store) {
        return store.storage().createsAtomically(store.paths().root());
    }

    private static boolean publishClaimed(
            Locks locks,
            TableStore store,
            @Nullable Snapshot previous,
            Snapshot snapshot,
            List<ManifestEntry> changes) {
        Optional<SnapshotClaims> claims = locks.claims();
        try {
            return claims.isEmpty()
                    ? DIRECT.publish(store, previous, snapshot, changes)
                    : new ClaimedPublication(claims.get(), store).publish(snapshot);
        } catch (TarnException e) {
            throw Publisher.unknownOutcome(e);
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
            throw Publisher.unknownOutcome(e);
        }
    }

    @Override
    public void published(TableStore store, Snapshot snapshot, List<ManifestEntry> changes) {
        metastore.committed(store, snapshot, changes);
    }
}
