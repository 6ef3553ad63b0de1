package io.tarn.internal.concurrent;

import io.tarn.error.TarnException;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Renews a lease at intervals until it is closed. No renewal runs after that. */
public final class Renewal implements AutoCloseable {
    private static final ScheduledThreadPoolExecutor THREADS =
            new ScheduledThreadPoolExecutor(2, new Daemons("tarn-lease"));

    static {
        THREADS.setRemoveOnCancelPolicy(true);
        // An engine can unload a job's classes only once these threads have ended.
        THREADS.setKeepAliveTime(10, TimeUnit.SECONDS);
        THREADS.allowCoreThreadTimeOut(true);
    }

    private final ScheduledFuture<?> schedule;
    private boolean isClosed;

    public Renewal(Duration interval, Runnable renew) {
        schedule = THREADS.scheduleWithFixedDelay(
                () -> attempt(renew), interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    private synchronized void attempt(Runnable renew) {
        try {
            if (!isClosed) {
                renew.run();
            }
        } catch (TarnException e) {
            LoggerFactory.getLogger(Renewal.class).warn("A lease was not renewed this time. {}", e.getMessage());
        }
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        schedule.cancel(false);
    }
}
