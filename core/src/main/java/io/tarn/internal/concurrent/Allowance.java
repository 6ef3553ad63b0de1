package io.tarn.internal.concurrent;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The memory that one piece of work may hold, where the files that it reads choose the amount. {@link Workers} share
 * their caller's.
 */
public final class Allowance {
    private static final ThreadLocal<@Nullable Allowance> CURRENT = new ThreadLocal<>();
    private static final Allowance UNLIMITED = new Allowance(null, Long.MAX_VALUE);

    private final @Nullable Allowance whole;
    private final long limitBytes;
    private final AtomicLong spentBytes = new AtomicLong();

    private Allowance(@Nullable Allowance whole, long limitBytes) {
        this.whole = whole;
        this.limitBytes = limitBytes;
    }

    public static <T> T within(long bytes, Supplier<T> work) {
        return new Allowance(null, bytes).run(work);
    }

    /** Whether it is worth working out what something costs. */
    public static boolean isLimited() {
        return current() != null;
    }

    /** Comes before the memory is taken. Outside {@link #within} there is no limit. */
    public static void spend(long bytes) {
        Allowance allowance = current();
        if (allowance != null) {
            allowance.take(bytes);
        }
    }

    /** The same, from this allowance. */
    public void take(long bytes) {
        for (Allowance allowance = this; allowance != null && this != UNLIMITED; allowance = allowance.whole) {
            if (allowance.spentBytes.addAndGet(bytes) > allowance.limitBytes) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "This read needs more than the " + (allowance.limitBytes >> 20)
                                + " MB that it may take here. Read the table from a client.");
            }
        }
    }

    /** A part of the current allowance, for memory that is let go of together, such as an open file's. */
    public static Allowance part() {
        Allowance whole = current();
        return whole == null ? UNLIMITED : new Allowance(whole, Long.MAX_VALUE);
    }

    /** Runs work that spends from this allowance. */
    public <T extends @Nullable Object> T run(Supplier<T> work) {
        if (this == UNLIMITED) {
            return work.get();
        }
        Allowance outer = current();
        adopt(this);
        try {
            return work.get();
        } finally {
            adopt(outer);
        }
    }

    /** Gives back all that this part has spent. */
    public void release() {
        long bytes = spentBytes.get();
        for (Allowance allowance = this; allowance != null && bytes > 0; allowance = allowance.whole) {
            allowance.spentBytes.addAndGet(-bytes);
        }
    }

    static @Nullable Allowance current() {
        return CURRENT.get();
    }

    static void adopt(@Nullable Allowance allowance) {
        CURRENT.set(allowance);
    }
}
