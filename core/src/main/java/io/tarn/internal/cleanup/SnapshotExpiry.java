package io.tarn.internal.cleanup;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.snapshot.ConsumerStore;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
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
        firstKept = choose(
                olderThan != null
                        ? olderThan.toEpochMilli()
                        : ago(RetentionOptions.SNAPSHOT_TIME.get(store.options())));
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
        if (RetentionOptions.CONSUMER_TIME.find(store.options()).isPresent()) {
            ConsumerStore consumers = store.consumers();
            consumers.list().stream().filter(this::isIdle).forEach(idle -> consumers.delete(idle.consumerId()));
        }
        if (firstKept == null || expired.isEmpty()) {
            return;
        }
        if (firstConsumedId() <= expired.get(expired.size() - 1).id() || !snapshots.holds(firstKept)) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "No snapshot of " + store.name()
                            + " expired: its history or consumers changed meanwhile. Try again.");
        }
        expired.forEach(snapshot -> snapshots.delete(snapshot.id()));
        snapshots.hintEarliest(firstKept.id());
        snapshots.syncDeletions();
        keepers.rescue();
        garbage.delete();
    }

    /** Collects the expired snapshots, and returns the next. */
    private @Nullable Snapshot choose(long cutoffMillis) {
        Map<String, String> options = store.options();
        long latestId = snapshots.latest().map(Snapshot::id).orElse(0L);
        long protectedId = Math.min(latestId - RetentionOptions.MIN_SNAPSHOTS.get(options) + 1, firstConsumedId());
        long lastSurplusId = latestId - RetentionOptions.MAX_SNAPSHOTS.get(options);
        int limit = RetentionOptions.EXPIRY_LIMIT.get(options);
        Snapshot snapshot = snapshots.earliest().orElse(null);
        while (snapshot != null && snapshot.id() < protectedId && expired.size() < limit) {
            Snapshot next = snapshots.after(snapshot.id()).orElse(null);
            if (next == null || (snapshot.id() > lastSurplusId && next.timeMillis() >= cutoffMillis)) {
                break;
            }
            expired.add(snapshot);
            snapshot = next;
        }
        return snapshot;
    }

    private long firstConsumedId() {

        return store.consumers().list().stream()
                .filter(consumer -> !isIdle(consumer))
                .mapToLong(consumer -> firstNeededFrom(consumer.nextSnapshotId()))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /** A stream that retracts overwritten rows finds them in the snapshot before. Only the stream knows if it does. */
    private long firstNeededFrom(long id) {
        boolean overwrites = store.schema().hasPrimaryKey()
                && snapshots
                        .find(id)
                        .filter(next -> next.commitKind() == CommitKind.OVERWRITE)
                        .isPresent();
        return overwrites ? id - 1 : id;
    }

    private boolean isIdle(ConsumerStore.Position consumer) {
        Optional<Duration> time = RetentionOptions.CONSUMER_TIME.find(store.options());
        return time.isPresent() && consumer.modifiedMillis() < ago(time.get());
    }

    private long ago(Duration time) {
        return store.environment().clock().millis() - TimeUnit.MILLISECONDS.convert(time);
    }
}
