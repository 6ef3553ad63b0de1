package io.tarn.server.maintenance;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.cleanup.RetentionOptions;
import io.tarn.internal.compaction.CompactionOptions;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.table.StoredTable;
import io.tarn.operation.Remedies;
import io.tarn.operation.Upkeep;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.maintenance.Agenda.Finding;
import io.tarn.server.maintenance.MaintenanceEvent.Task;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Compaction;
import io.tarn.table.Table;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The upkeep of one branch, by its own options. */
final class BranchVisit {
    private final Workshop workshop;
    private final Agenda agenda;
    private final HostedTable hosted;
    private final Map<String, Writers> writersByBranch;
    private final Table table;
    private final Upkeep upkeep;
    private final boolean isWriteOnly;

    BranchVisit(Workshop workshop, Agenda agenda, HostedTable hosted, Map<String, Writers> writersByBranch) {
        this.workshop = workshop;
        this.agenda = agenda;
        this.hosted = hosted;
        this.writersByBranch = writersByBranch;
        table = workshop.open(hosted, this::checkBeforeCommit);
        upkeep = Upkeep.of(table);
        isWriteOnly = CompactionOptions.isWriteOnly(table.schema().options());
    }

    Table table() {
        return table;
    }

    void run() {
        Optional<Snapshot> latest = table.latestSnapshot();
        if (latest.isEmpty()) {
            return;
        }
        StoredTable.readable(table);
        StoredTable.writable(table);
        Writers writers = writersUpTo(latest.get());
        if (workshop.fits(upkeep)) {
            run(Task.EXPIRE_PARTITIONS, () -> expirePartitions(writers));
            run(Task.COMPACT, () -> compact(writers));
            run(Task.MERGE_MANIFESTS, () -> Finding.done(upkeep.compactManifestsIfWasteful(), "Merged the manifests."));
        } else {
            run(
                    Task.COMPACT,
                    () -> Finding.overBudget(
                            "The table has too many files for the memory of a thread, so only its snapshots and tags expire. Raise --maintenance-memory, or compact it on Flink or Spark.",
                            compactCall()));
        }
        run(Task.EXPIRE_TAGS, this::expireTags);
        run(Task.EXPIRE_SNAPSHOTS, this::expireSnapshots);
    }

    private void run(Task task, Supplier<Optional<Finding>> work) {
        agenda.run(hosted.name().branch(), task, work);
    }

    private Writers writersUpTo(Snapshot snapshot) {
        String branch = hosted.name().branch();
        Writers writers =
                writersByBranch.getOrDefault(branch, Writers.UNKNOWN).upTo(snapshot, hosted.snapshots(), agenda.now());
        writersByBranch.put(branch, writers);
        return writers;
    }

    /** While the files were being merged, Paimon's first commit may have come, or the table may have opted out. */
    private void checkBeforeCommit(Snapshot previous, List<ManifestEntry> changes) {
        agenda.checkCancelled();
        if (!StoredTable.partsOf(table)
                .atLatestSchema()
                .options()
                .equals(table.schema().options())) {
            agenda.giveUp();
        }
        if (changes.stream().anyMatch(entry -> entry.kind() == ManifestEntry.Kind.ADD)
                && (!mayCompact(writersUpTo(previous)) || isHeld())) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT, "Another program has begun to write " + hosted.name() + ".");
        }
    }

    private boolean isHeld() {
        return StoredTable.partsOf(table).holds().isHeld(agenda.now());
    }

    private boolean mayCompact(Writers writers) {
        return writers.allowCompaction(isWriteOnly, agenda.now());
    }

    private Optional<Finding> expirePartitions(Writers writers) {
        Optional<Instant> due = upkeep.nextPartitionExpiry();
        if (due.isEmpty()) {
            return Optional.empty();
        }
        Instant allowed = Collections.max(List.of(due.get(), writers.quietFrom(isWriteOnly)));
        if (allowed.isAfter(agenda.now())) {
            agenda.dueAt(allowed);
            return Optional.empty();
        }
        List<String> dropped = upkeep.expirePartitions();
        upkeep.nextPartitionExpiry().ifPresent(agenda::dueAt);
        return Finding.done(
                !dropped.isEmpty(), "Dropped " + dropped.size() + " partition(s): " + String.join("; ", dropped) + ".");
    }

    private Optional<Finding> compact(Writers writers) {
        if (!mayCompact(writers)) {
            writers.compactableFrom(isWriteOnly).ifPresent(agenda::dueAt);
            return Finding.skipped(
                    isWriteOnly
                            ? "A job of Paimon's compacts this table, and would fail if the server did too. The server takes over an hour after that job's last compaction."
                            : "Paimon writes this table, and would fail if the server compacted it. To hand that work over, set 'write-only' to 'true' and restart the jobs.");
        }
        if (isHeld()) {
            agenda.dueAt(agenda.now());
            return Finding.skipped(
                    "A sort, rescale or change of rows is under way, and would fail if the server compacted the table.");
        }
        Upkeep.Compacted compacted =
                upkeep.compactAsNeeded(workshop.settings().maxRewriteBytes(), rows -> agenda.checkCancelled());
        compacted.nextDue().ifPresent(agenda::dueAt);
        if (compacted.oversizedBuckets() > 0) {
            run(
                    Task.COMPACT,
                    () -> Finding.overBudget(
                            compacted.oversizedBuckets()
                                    + " bucket(s) need a larger rewrite than --maintenance-max-rewrite allows. Raise that, or compact the table on Flink or Spark.",
                            compactCall()));
        }
        return describe(compacted.result()).flatMap(text -> Finding.done(true, text + "."));
    }

    /** A sentence without its full stop, if the compaction committed. */
    static Optional<String> describe(Compaction.Result result) {
        return result.snapshot()
                .map(snapshot -> "Compacted " + result.filesBefore() + " file(s) into " + result.filesAfter()
                        + " in snapshot " + snapshot.id());
    }

    private String compactCall() {
        return Remedies.call("compact", hosted.name());
    }

    private Optional<Finding> expireTags() {
        List<String> tags =
                RetentionOptions.TAGS_EXPIRE.get(table.schema().options()) ? upkeep.expireTags() : List.of();
        return Finding.done(!tags.isEmpty(), "Deleted " + tags.size() + " tag(s): " + String.join(", ", tags) + ".");
    }

    /** In steps of the table's own limit, which is there to keep one step short. */
    private Optional<Finding> expireSnapshots() {
        int step = RetentionOptions.EXPIRY_LIMIT.get(table.schema().options());
        long lastId = table.latestSnapshot().map(Snapshot::id).orElse(0L);
        long snapshots = 0;
        long files = 0;
        Upkeep.Expired expired;
        do {
            agenda.checkCancelled();
            expired = upkeep.expireSnapshots();
            snapshots += expired.snapshotIds().size();
            files += expired.files().size();
        } while (expired.snapshotIds().size() == step && expired.snapshotIds().get(step - 1) < lastId);
        upkeep.nextExpiry().ifPresent(agenda::dueWithPatience);
        return Finding.done(snapshots > 0, "Expired " + snapshots + " snapshot(s), and deleted " + files + " file(s).");
    }
}
