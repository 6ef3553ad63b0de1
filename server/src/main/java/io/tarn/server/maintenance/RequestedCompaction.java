package io.tarn.server.maintenance;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.compaction.CompactionOptions;
import io.tarn.operation.Remedies;
import io.tarn.operation.Upkeep;
import io.tarn.server.catalog.Commits;
import io.tarn.server.catalog.HostedCatalogs;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.http.ApiException;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Compaction;
import io.tarn.table.Table;
import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A full compaction that somebody asks for. It keeps to the limits of maintenance, spares Paimon's writers as that does, and goes into its history. */
public final class RequestedCompaction {
    private final Workshop workshop;
    private final MaintenanceHistory history;
    private final Clock clock;
    private final Semaphore free = new Semaphore(1);

    public RequestedCompaction(
            MaintenanceSettings settings,
            ServerDatabase database,
            HostedCatalogs catalogs,
            Commits commits,
            Clock clock) {
        // It runs beside the threads of maintenance, so it takes half of what one of them may.
        workshop = new Workshop(
                catalogs,
                commits,
                new MaintenanceSettings(
                        settings.interval(), 1, settings.bytesForEachThread() / 2, settings.maxRewriteBytes()));
        history = new MaintenanceHistory(database);
        this.clock = clock;
    }

    /** Runs on the caller's thread. */
    public Compaction.Result run(HostedTable table, String principal) {
        if (!free.tryAcquire()) {
            throw new ApiException(
                    503, "The server is compacting another table on request. Try again when that is done.");
        }
        try {
            long startNanos = System.nanoTime();
            Compaction.Result result = plan(table).run();
            BranchVisit.describe(result)
                    .ifPresent(text -> history.add(
                            table.entry().id(),
                            new MaintenanceEvent(
                                    table.name().branch(),
                                    clock.millis(),
                                    TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos),
                                    MaintenanceEvent.Task.COMPACT,
                                    MaintenanceEvent.Outcome.DONE,
                                    text + ", as " + principal + " asked.",
                                    null)));
            return result;
        } finally {
            free.release();
        }
    }

    private Compaction plan(HostedTable hosted) {
        boolean isWriteOnly = CompactionOptions.isWriteOnly(hosted.store().options());
        Table table = workshop.open(hosted, (previous, changes) -> sparePaimon(hosted, previous, isWriteOnly));
        if (!workshop.fits(Upkeep.of(table))) {
            throw tooLarge(hosted, "has more files than --maintenance-memory has room for");
        }
        Compaction compaction = table.planCompaction();
        table.latestSnapshot().ifPresent(latest -> {
            sparePaimon(hosted, latest, isWriteOnly);
            double share = (double) compaction.rowCount() / (double) Math.max(1, latest.totalRecordCount());
            if (share * (double) workshop.commits().totals().at(hosted, latest).sizeBytes()
                    > (double) workshop.settings().maxRewriteBytes()) {
                throw tooLarge(hosted, "needs a larger rewrite than --maintenance-max-rewrite allows");
            }
        });
        return compaction;
    }

    private void sparePaimon(HostedTable table, Snapshot latest, boolean isWriteOnly) {
        Instant now = clock.instant();
        if (!Writers.UNKNOWN.upTo(latest, table.snapshots(), now).allowCompaction(isWriteOnly, now)) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "A job of Paimon's looks after " + table.name()
                            + ", and would fail if the server compacted it. Once that job is stopped, run "
                            + Remedies.call("compact", table.name()) + ".");
        }
    }

    private static TarnException tooLarge(HostedTable table, String reason) {
        return new TarnException(
                ErrorCode.LIMIT_EXCEEDED,
                table.name() + " " + reason + ". Compact it from a client: " + Remedies.call("compact", table.name())
                        + ".");
    }
}
