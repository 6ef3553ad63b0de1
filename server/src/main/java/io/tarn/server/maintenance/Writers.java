package io.tarn.server.maintenance;

import io.tarn.internal.json.JsonObject;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What is known of the programs other than Tarn that write a branch. Paimon's writers remember the files of their
 * buckets, and fail if another program compacts those.
 *
 * @param seen identifies the newest snapshot that was looked at
 * @param othersWroteLast whether Tarn has added no rows since another program committed
 */
record Writers(String seen, boolean othersWroteLast, long othersWroteMillis, long othersCompactedMillis) {
    static final Writers UNKNOWN = new Writers("", false, 0, 0);

    /** For so long after its last commit a job may be only waiting for input, though Tarn writes the table too. */
    private static final Duration WRITER_MEMORY = Duration.ofDays(7);

    /** A job that committed within this time is taken to be running, and to do its own upkeep. */
    private static final Duration RUNNING = Duration.ofHours(1);

    static Writers of(JsonObject json) {
        return new Writers(
                json.text("seen"),
                json.flag("othersWroteLast"),
                json.number("othersWrote"),
                json.number("othersCompacted"));
    }

    Object toTree() {
        return Map.of(
                "seen",
                seen,
                "othersWroteLast",
                othersWroteLast,
                "othersWrote",
                othersWroteMillis,
                "othersCompacted",
                othersCompactedMillis);
    }

    /** Adds what the snapshots up to one show. */
    Writers upTo(Snapshot latest, SnapshotStore snapshots, Instant now) {
        long forgotten = now.minus(WRITER_MEMORY).toEpochMilli();
        Boolean othersAreLast = null;
        long wrote = othersWroteMillis;
        long compacted = othersCompactedMillis;
        for (Snapshot snapshot = latest;
                snapshot != null
                        && !key(snapshot).equals(seen)
                        && (othersAreLast == null || snapshot.timeMillis() > forgotten);
                snapshot = snapshots.find(snapshot.id() - 1).orElse(null)) {
            boolean isOthers = !snapshot.isByTarn();
            if (othersAreLast == null && (isOthers || snapshot.commitKind() == CommitKind.APPEND)) {
                othersAreLast = isOthers;
            }
            if (isOthers) {
                wrote = Math.max(wrote, snapshot.timeMillis());
                compacted = snapshot.commitKind() == CommitKind.COMPACT
                        ? Math.max(compacted, snapshot.timeMillis())
                        : compacted;
            }
        }
        return new Writers(key(latest), Objects.requireNonNullElse(othersAreLast, othersWroteLast), wrote, compacted);
    }

    /** From when the table's files may be compacted; absent if never, as things are. */
    Optional<Instant> compactableFrom(boolean isWriteOnly) {
        if (isWriteOnly) {
            return Optional.of(quietFrom(true));
        }
        return othersWroteLast
                ? Optional.empty()
                : Optional.of(Instant.ofEpochMilli(othersWroteMillis).plus(WRITER_MEMORY));
    }

    boolean allowCompaction(boolean isWriteOnly, Instant now) {
        return compactableFrom(isWriteOnly).filter(from -> !from.isAfter(now)).isPresent();
    }

    /** From when no other program's job seems to be looking after the table. */
    Instant quietFrom(boolean isWriteOnly) {
        return Instant.ofEpochMilli(isWriteOnly ? othersCompactedMillis : othersWroteMillis)
                .plus(RUNNING);
    }

    /** A rollback gives an id to another snapshot, but not the name of its manifest list. */
    private static String key(Snapshot snapshot) {
        return snapshot.id() + " " + snapshot.delta().fileName();
    }
}
