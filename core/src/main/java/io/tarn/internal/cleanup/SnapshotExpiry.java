package io.tarn.internal.cleanup;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.snapshot.ConsumerStore;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The oldest snapshots of a branch that its retention lets go, with the files that only they use. */
public final class SnapshotExpiry {
    private final TableStore store;
    private final SnapshotStore snapshots;
    private final List<Snapshot> expired = new ArrayList<>();
    private final Garbage garbage;
    private final @Nullable Snapshot firstKept;
    private final Keepers keepers;

    /**
     * Plans, and changes nothing.
     *
     * @param olderThan takes the place of {@code snapshot.time-retained}
     */
    public SnapshotExpiry(TableStore store, @Nullable Instant olderThan) {
        this.store = store;
        snapshots = store.snapshots();
        garbage = new Garbage(store);
        firstKept = new SnapshotRetention(store)
                .choose(olderThan, RetentionOptions.EXPIRY_LIMIT.get(store.options()), expired);
        keepers = new Keepers(store, garbage, firstKept == null ? 0 : firstKept.id());
        if (firstKept != null && !expired.isEmpty()) {
            for (Snapshot snapshot : expired) {
                garbage.addMetadata(snapshot);
                garbage.addChangelog(snapshot);
            }
            expired.subList(1, expired.size()).forEach(garbage::addRemovedData);
            garbage.addRemovedData(firstKept);
            keepers.rescue();
        }
    }

    public List<Long> snapshotIds() {
        return expired.stream().map(Snapshot::id).toList();
    }

    public List<Location> files() {
        return garbage.locations();
    }

    /** The oldest snapshot that stays; none in an empty table. */
    @Nullable
    Snapshot firstKept() {
        return firstKept;
    }

    /** Snapshots go first, so that one that exists can always be read, and tagged. */
    public void run() {
        SnapshotRetention retention = new SnapshotRetention(store);
        if (RetentionOptions.CONSUMER_TIME.find(store.options()).isPresent()) {
            ConsumerStore consumers = store.consumers();
            consumers.list().stream().filter(retention::isIdle).forEach(idle -> consumers.delete(idle.consumerId()));
        }
        if (firstKept == null || expired.isEmpty()) {
            return;
        }
        if (retention.firstConsumedId() <= expired.get(expired.size() - 1).id() || !snapshots.holds(firstKept)) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "No snapshot of " + store.name()
                            + " expired: its history or consumers changed meanwhile. Try again.");
        }
        store.streams().keep(expired);
        expired.forEach(snapshot -> snapshots.delete(snapshot.id()));
        snapshots.hintEarliest(firstKept.id());
        snapshots.syncDeletions();
        keepers.rescue();
        garbage.delete();
    }
}
