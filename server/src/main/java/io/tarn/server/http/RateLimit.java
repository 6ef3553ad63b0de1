package io.tarn.server.http;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Allows each key a number of events a second, and a second's worth at once. Thread-safe. */
public final class RateLimit {
    private static final long BURST_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int MAX_KEYS = 100_000;

    private final long costNanos;
    /** When each key's events so far will have been paid for. */
    private final Cache<String, AtomicLong> paidUntil =
            Caffeine.newBuilder().maximumSize(MAX_KEYS).build();

    public RateLimit(int perSecond) {
        costNanos = BURST_NANOS / perSecond;
    }

    /** Whether the key's next event would be refused. Asking is no event. */
    public boolean isSpent(String key) {
        AtomicLong until = paidUntil.getIfPresent(key);
        return until != null && until.get() - System.nanoTime() >= BURST_NANOS;
    }

    public boolean allows(String key) {
        long now = System.nanoTime();
        long before = paidUntil
                .get(key, unused -> new AtomicLong(now))
                .getAndUpdate(until -> until - now >= BURST_NANOS ? until : now + Math.max(0, until - now) + costNanos);
        return before - now < BURST_NANOS;
    }
}
