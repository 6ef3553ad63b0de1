package io.tarn.internal.catalog;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import io.tarn.schema.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** The catalog options about locks. */
public record LockOptions(boolean enabled, Duration timeout, Duration maxSleep) {
    private static final Option<Boolean> ENABLED = Option.flag(
            "lock.enabled", true, "JDBC and Hive: commits and changes of names take the lock that Paimon takes.");
    private static final Option<Duration> TIMEOUT = Option.duration(
            "lock-acquire-timeout",
            "10 min",
            "How long to wait for a lock. Paimon's own last 8 minutes when their holder dies.");
    private static final Option<Duration> MAX_SLEEP =
            Option.duration("lock-check-max-sleep", "100 ms", "The longest pause between two tries for a lock.");

    public static final List<Option<?>> OPTIONS = List.of(ENABLED, TIMEOUT, MAX_SLEEP);

    public static LockOptions of(Map<String, String> options) {
        return new LockOptions(ENABLED.get(options), TIMEOUT.get(options), MAX_SLEEP.get(options));
    }

    /** Tries, with growing pauses, until the attempt gives a result or the time is up. */
    public <T> T await(TableName name, Supplier<Optional<T>> attempt) {
        long start = System.nanoTime();
        for (long pause = 1_000_000; ; pause = Math.min(2 * pause, maxSleep.toNanos())) {
            Optional<T> result;
            try {
                result = attempt.get();
            } catch (TarnException e) {
                throw e.code() == ErrorCode.STORAGE
                        ? e.at("Nothing was changed, since " + name + " could not be locked")
                        : e;
            }
            if (result.isPresent()) {
                return result.get();
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new TarnException(
                        ErrorCode.CANCELLED,
                        "Nothing was changed: the wait for the lock of " + name + " was interrupted.");
            }
            if (System.nanoTime() - start > timeout.toNanos()) {
                throw new TarnException(
                        ErrorCode.COMMIT_CONFLICT,
                        "Nothing was changed: another process has held the lock of " + name
                                + " for too long. Try again, or raise '" + TIMEOUT.key() + "'.");
            }
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause / 2, pause + 1));
        }
    }
}
