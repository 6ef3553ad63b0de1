package io.tarn.internal.history;

import io.tarn.internal.evolution.Transition;
import io.tarn.internal.snapshot.ConsumerStore;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;

/**
 * Makes an earlier snapshot the latest again. Newer ones go newest first, so after a crash the table is at one of its
 * snapshots and the same call finishes the job. Their files are left to orphan removal, since readers may have them open.
 */
record Rollback(TableStore store) {

    /** The target may live on in a tag only. */
    void to(Snapshot target) {
        Transition.checkRestorable(store, target);
        SnapshotStore snapshots = store.snapshots();
        snapshots.lowerLatest(target.id());
        if (snapshots.find(target.id()).isEmpty()) {
            snapshots.restore(target);
        }
        dropAfter(target.id());
        if (!snapshots.holds(target)) {
            snapshots.restore(target);
        }
        snapshots.refreshHints();
    }

    /** Deletes the snapshots and tags after an id, and takes consumers back, because those ids will be used again. */
    void dropAfter(long lastKeptId) {
        for (Tag tag : store.tags().list()) {
            if (tag.snapshot().id() > lastKeptId) {
                store.tags().delete(tag.name());
            }
        }
        for (ConsumerStore.Position consumer : store.consumers().list()) {
            if (consumer.nextSnapshotId() > lastKeptId + 1) {
                store.consumers().write(consumer.consumerId(), lastKeptId + 1);
            }
        }
        SnapshotStore snapshots = store.snapshots();
        long[] ids = snapshots.ids();
        for (int i = ids.length - 1; i >= 0 && ids[i] > lastKeptId; i--) {
            snapshots.delete(ids[i]);
            // A commit that built on this snapshot meanwhile goes with it.
            for (long late = ids[i] + 1;
                    snapshots.find(late).isPresent() && snapshots.find(ids[i]).isEmpty();
                    late++) {
                snapshots.delete(late);
            }
        }
        snapshots.syncDeletions();
    }
}
