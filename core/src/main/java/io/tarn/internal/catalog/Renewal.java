package io.tarn.internal.catalog;

import io.tarn.error.TarnException;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Renews a lease at intervals until it is closed. */
public final class Renewal implements AutoCloseable {
    private static final ScheduledThreadPoolExecutor THREADS = new ScheduledThreadPoolExecutor(2, task -> {
        Thread thread = new Thread(task, "tarn-lease");
        thread.setDaemon(true);
        return thread;
    });

    static {
        THREADS.setRemoveOnCancelPolicy(true);
        // An engine can unload a job's classes only once these threads have ended.
        THREADS.setKeepAliveTime(10, TimeUnit.SECONDS);
        THREADS.allowCoreThreadTimeOut(true);
    }

    private final ScheduledFuture<?> schedule;

    public Renewal(Duration interval, Runnable renew) {
        schedule = THREADS.scheduleWithFixedDelay(
                () -> {
                    try {
                        renew.run();
                    } catch (TarnException e) {
                        LoggerFactory.getLogger(Renewal.class)
                                .warn("A lease was not renewed this time. {}", e.getMessage());
                    }
                },
                interval.toMillis(),
                interval.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        schedule.cancel(false);
    }
}
