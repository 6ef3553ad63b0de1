package io.tarn.internal.jdbc;

import java.time.Duration;
import java.util.List;

/** One waiter's judgement of whether the lock in its way has run out. */
final class LockExpiry {
    private static final String OF_LOCK = " FROM paimon_distributed_locks WHERE lock_id = ?";

    /** Time zones differ by multiples of this. */
    private static final long ZONE_STEP_SECONDS = 900;

    /** A statement's time is that of its start, so a new lock can seem to be from the future. */
    private static final int SLACK_SECONDS = 5;

    private final Database database;
    private final String id;
    private final Duration lease;
    private List<String> watched = List.of();
    private long watchedSinceNanos;

    LockExpiry(Database database, String id, Duration lease) {
        this.database = database;
        this.id = id;
        this.lease = lease;
    }

    boolean deleteIfOver() {
        Dialect dialect = database.dialect();
        List<List<String>> rows = database.query(
                "SELECT " + dialect.lockTimeText + ", expire_time_seconds, " + dialect.lockAgeSeconds + OF_LOCK, id);
        if (rows.isEmpty()) {
            return true;
        }
        List<String> lock = rows.get(0).subList(0, 2);
        if (!lock.equals(watched)) {
            watched = lock;
            watchedSinceNanos = System.nanoTime();
        }
        long life = Long.parseLong(lock.get(1));
        return isOver((long) Math.floor(Double.parseDouble(rows.get(0).get(2))), life)
                && database.update(
                                "DELETE" + OF_LOCK + " AND " + dialect.lockTimeText
                                        + " = ? AND expire_time_seconds = ?",
                                id,
                                lock.get(0),
                                life)
                        > 0;
    }

    private boolean isOver(long age, long life) {
        if (!database.dialect().hasZonedLocks()) {
            return age > life;
        }
        long leastAge = Math.floorMod(age + SLACK_SECONDS, ZONE_STEP_SECONDS) - SLACK_SECONDS;
        boolean mayBeFromAnotherZone = age < -SLACK_SECONDS || age > life;
        // A live holder of Tarn's changes its row several times in a lease.
        return leastAge > life || (mayBeFromAnotherZone && System.nanoTime() - watchedSinceNanos > lease.toNanos());
    }
}
