package io.tarn.internal.commit;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.evolution.Transition;
import io.tarn.internal.options.Option;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.schema.TableFeatures;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.Publisher;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/**
 * Publishes an update as the next snapshot. Everything that a snapshot names is durable before it appears, and it
 * appears by an exclusive create, so of two racing commits one wins and the other tries again.
 */
public final class Committer {
    private static final Option<Duration> TIMEOUT =
            Option.duration("commit.timeout", "10 min", "How long a commit keeps trying while others get there first.");

    public static final List<Option<?>> OPTIONS = List.of(TIMEOUT, ManifestMerger.MIN_COUNT);

    private static final int FIRST_BACKOFF_SHIFT = 2;
    private static final int MAX_BACKOFF_SHIFT = 6;
    private static final long MAX_BACKOFF_NANOS = 2_000_000_000L;

    private final TableStore store;
    private final Clock clock;
    private final Publisher publisher;
    private final CommitStep step;

    public Committer(TableStore store) {
        this(store, CommitStep.batch());
    }

    public Committer(TableStore store, CommitStep step) {
        this.step = step;
        this.store = store;
        this.clock = store.environment().clock();
        this.publisher = store.environment().publisher();
    }

    /**
     * Commits the update, unless it has nothing to do.
     *
     * @param cleanUp run after a failure that certainly published nothing: any but {@code COMMIT_UNKNOWN}
     */
    public Optional<Snapshot> commit(Update update, Runnable cleanUp) {
        try {
            return retryUntilPublished(update);
        } catch (TarnException e) {
            if (e.code() != ErrorCode.COMMIT_UNKNOWN) {
                cleanUp.run();
            }
            throw e;
        }
    }

    private Optional<Snapshot> retryUntilPublished(Update update) {
        long deadline = clock.millis() + TIMEOUT.get(store.options()).toMillis();
        long quickestNanos = Long.MAX_VALUE;
        for (int attempt = 0; ; attempt++) {
            long startNanos = System.nanoTime();
            LiveFiles live = LiveFiles.latest(store);
            TableSchema schema = currentSchema();
            try {
                Optional<Delta> delta = update.against(live);
                if (delta.isEmpty()) {
                    return Optional.empty();
                }
                if (schema.id() > 0) {
                    Transition.checkLateFiles(store, delta.get().entries(), schema);
                }
                Optional<Snapshot> published = attempt(live, delta.get(), schema.id());
                if (published.isPresent()) {
                    return published;
                }
            } catch (TarnException e) {
                store.snapshots().rethrowUnlessExpired(live.snapshot(), e);
            }
            if (clock.millis() > deadline) {
                throw new TarnException(
                        ErrorCode.COMMIT_CONFLICT,
                        "Nothing was committed to " + store.name() + ": other commits got there first " + (attempt + 1)
                                + " times. Try again, or raise 'commit.timeout'.");
            }
            // One attempt that was held up, as by a pause for garbage, would make for a far longer wait.
            quickestNanos = Math.min(quickestNanos, System.nanoTime() - startNanos);
            backOff(attempt, quickestNanos);
        }
    }

    /** Rivals' attempts take about as long as ours, on any storage, so a multiple of that lets them finish. */
    private static void backOff(int attempt, long attemptNanos) {
        long limit = attemptNanos << Math.min(FIRST_BACKOFF_SHIFT + attempt, MAX_BACKOFF_SHIFT);
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(Math.min(limit, MAX_BACKOFF_NANOS) + 1));
    }

    /** Reads the schemas afresh, since the table may have been altered, dropped or replaced since it was loaded. */
    private TableSchema currentSchema() {
        SchemaStore schemas = new SchemaStore(store.storage(), store.schemas().root());
        TableSchema own = store.schemas().read(store.schema().id());
        Optional<TableSchema> latest = schemas.latest();
        if (latest.isEmpty()
                || latest.get().id() < own.id()
                || !schemas.read(own.id()).equals(own)) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "Nothing was committed: " + store.name()
                            + " was dropped or renamed meanwhile. Load the table again.");
        }
        if (latest.get().id() != own.id()) {
            TableFeatures.checkWritable(store.name(), latest.get());
        }
        return latest.get();
    }

    private Optional<Snapshot> attempt(LiveFiles live, Delta delta, long schemaId) {
        SnapshotDraft draft = new SnapshotDraft(store);
        Snapshot previous = live.snapshot();
        Snapshot snapshot;
        boolean follows;
        try {
            snapshot = draft.write(live, delta, schemaId, step);
            // A rollback may have given the id of the predecessor to another snapshot.
            follows = previous == null || store.snapshots().holds(previous);
        } catch (RuntimeException e) {
            draft.discard();
            throw e;
        }
        try {
            if (follows && new Publication(store, previous, snapshot, delta).lands()) {
                announce(snapshot, delta);
                return Optional.of(snapshot);
            }
        } catch (TarnException e) {
            if (e.code() != ErrorCode.COMMIT_UNKNOWN) {
                draft.discard();
            }
            throw e;
        }
        draft.discard();
        return Optional.empty();
    }

    private void announce(Snapshot snapshot, Delta delta) {
        try {
            publisher.published(store, snapshot, delta.entries());
        } catch (TarnException e) {
            LoggerFactory.getLogger(Committer.class)
                    .warn(
                            "Snapshot {} of {} was committed, but the metastore does not know its partitions; repair the table. {}",
                            snapshot.id(),
                            store.name(),
                            e.getMessage());
        }
    }
}
