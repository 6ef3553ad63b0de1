package io.tarn.server.maintenance;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Daemons;
import io.tarn.internal.concurrent.Renewal;
import io.tarn.server.catalog.Commits;
import io.tarn.server.catalog.Entry;
import io.tarn.server.catalog.HostedCatalogs;
import io.tarn.server.database.ServerDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the tables that are due, and visits them worst first on a fixed number of threads. */
public final class Maintenance implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Maintenance.class);
    private static final Duration STOP_TIME = Duration.ofSeconds(5);

    private final Workshop workshop;
    private final Schedule schedule;
    private final MaintenanceHistory history;
    private final MeterRegistry metrics;
    private final ThreadPoolExecutor threads;

    /** By table id, from when a table is found due until its visit is over. */
    private final Map<String, CompletableFuture<Void>> underWay = new ConcurrentHashMap<>();

    private volatile boolean isClosed;

    private record Job(long urgency, Runnable work) implements Runnable, Comparable<Job> {
        @Override
        public void run() {
            work.run();
        }

        @Override
        public int compareTo(Job other) {
            return Long.compare(other.urgency, urgency);
        }
    }

    public Maintenance(
            MaintenanceSettings settings,
            ServerDatabase database,
            HostedCatalogs catalogs,
            Commits commits,
            MeterRegistry metrics,
            Clock clock) {
        this.metrics = metrics;
        workshop = new Workshop(catalogs, commits, settings);
        schedule = new Schedule(database, clock);
        history = new MaintenanceHistory(database);
        threads = new ThreadPoolExecutor(
                settings.threads(),
                settings.threads(),
                0,
                TimeUnit.SECONDS,
                new PriorityBlockingQueue<>(),
                new Daemons("tarn-maintenance"));
        Gauge.builder("tarn.maintenance.waiting", underWay, Map::size)
                .description("Tables that are due or being visited")
                .register(metrics);
    }

    /** Queues the tables that are due. The result is complete once each has been visited, here or by another server. */
    public synchronized CompletableFuture<Void> startRound() {
        try {
            // Half of the interval, so that one server finds a busy table rested in each round, and many find it no
            // oftener than twice.
            for (Schedule.Due due : schedule.due(workshop.settings().interval().dividedBy(2))) {
                if (!isClosed && underWay.putIfAbsent(due.entry().id(), new CompletableFuture<>()) == null) {
                    threads.execute(new Job(Long.MAX_VALUE, () -> rank(due)));
                }
            }
        } catch (RuntimeException e) {
            LOG.warn("Maintenance could not find out which tables are due, and will try again.", e);
        }
        return CompletableFuture.allOf(underWay.values().toArray(CompletableFuture<?>[]::new));
    }

    /** A table whose last visit never ended is touched only under a lease, in case it was what killed that server. */
    private void rank(Schedule.Due due) {
        int backlog = 0;
        try {
            backlog = due.attempts() == 0 ? workshop.backlog(due.entry()) : 0;
        } finally {
            queueVisit(due, backlog);
        }
    }

    /** Waits for the round to be queued whole, so that all its tables are ranked before one is visited. */
    private synchronized void queueVisit(Schedule.Due due, int backlog) {
        if (!isClosed) {
            threads.execute(new Job(urgency(backlog, schedule.clock().instant()), () -> visitIfFree(due)));
        }
    }

    /** A minute in the queue counts as twice the files, so tables whose backlog never shrinks hold up no other for long. */
    static long urgency(int backlog, Instant queued) {
        double doublings = Math.log1p(backlog) / Math.log(2);
        return Math.round(doublings * (double) Duration.ofMinutes(1).toMillis()) - queued.toEpochMilli();
    }

    private void visitIfFree(Schedule.Due due) {
        try {
            if (!isClosed) {
                schedule.claim(due).ifPresent(this::visit);
            }
        } catch (RuntimeException e) {
            LOG.warn(
                    "The maintenance of {} failed, and will be tried again.",
                    due.entry().name(),
                    e);
        } finally {
            requireNonNull(underWay.remove(due.entry().id())).complete(null);
        }
    }

    private void visit(Schedule.Lease lease) {
        Entry table = lease.due().entry();
        AtomicBoolean isLost = new AtomicBoolean();
        Agenda agenda = new Agenda(
                schedule.clock(), () -> isClosed || isLost.get(), (event, failure) -> report(table, event, failure));
        Notes notes = new Notes(lease.due().notes());
        Renewal renewal = new Renewal(Schedule.LEASE.dividedBy(6), () -> isLost.set(!lease.renew()));
        try (renewal) {
            new Visit(workshop, agenda, lease.due(), notes).run();
        }
        lease.release(agenda.next(), notes.toText());
        metrics.counter("tarn.maintenance.visits").increment();
    }

    private void report(Entry table, MaintenanceEvent event, @Nullable Throwable failure) {
        metrics.timer(
                        "tarn.maintenance.tasks",
                        "task",
                        event.task().name().toLowerCase(Locale.ROOT),
                        "outcome",
                        event.outcome().name().toLowerCase(Locale.ROOT))
                .record(Duration.ofMillis(event.durationMillis()));
        boolean isNews = history.add(table.id(), event);
        if (isNews
                && (event.outcome() == MaintenanceEvent.Outcome.FAILED
                        || event.outcome() == MaintenanceEvent.Outcome.OVER_BUDGET)) {
            LOG.atWarn()
                    .setCause(
                            failure instanceof TarnException known && known.code() != ErrorCode.COMMIT_UNKNOWN
                                    ? null
                                    : failure)
                    .log(
                            "Maintenance of {}, {}: {} {}",
                            table.name(),
                            event.task(),
                            event.detail(),
                            Objects.requireNonNullElse(event.remedy(), ""));
        }
    }

    /** Visits under way are given up at their next step, and their tables stay due. */
    @Override
    public void close() {
        synchronized (this) {
            isClosed = true;
        }
        threads.getQueue().clear();
        threads.shutdown();
        try {
            threads.awaitTermination(STOP_TIME.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        underWay.values().forEach(visit -> visit.complete(null));
    }
}
