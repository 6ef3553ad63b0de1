package io.tarn.internal.concurrent;

import java.time.Instant;
import java.util.SplittableRandom;
import java.util.UUID;

/** Makes UUIDs that no other thread or process makes. */
public final class Uuids {
    /**
     * Seeding {@code SecureRandom} costs a cold process tens of milliseconds, and names need not be secret. Two
     * processes of one machine differ in their id; two machines or containers would also have to agree on both the
     * wall clock and the time since boot, to the nanosecond.
     */
    private static final SplittableRandom HIGH_BITS = new SplittableRandom(wallClockNanos());

    private static final SplittableRandom LOW_BITS = new SplittableRandom(
            System.nanoTime() ^ new SplittableRandom(ProcessHandle.current().pid()).nextLong());

    private Uuids() {}

    /** A UUID of version 4, unique but not secret. */
    public static synchronized String next() {
        long high = (HIGH_BITS.nextLong() & ~0xF000L) | 0x4000L;
        return new UUID(high, (LOW_BITS.nextLong() >>> 2) | Long.MIN_VALUE).toString();
    }

    private static long wallClockNanos() {
        Instant now = Instant.now();
        return now.getEpochSecond() * 1_000_000_000L + now.getNano();
    }
}
