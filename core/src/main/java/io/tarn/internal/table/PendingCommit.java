package io.tarn.internal.table;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.cleanup.AutomaticCleanup;
import io.tarn.internal.commit.Amendment;
import io.tarn.internal.commit.CommitStep;
import io.tarn.internal.commit.Committer;
import io.tarn.internal.commit.Overwrite;
import io.tarn.internal.commit.WriteUpdate;
import io.tarn.internal.compaction.AutomaticCompaction;
import io.tarn.internal.compaction.PendingCompaction;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.write.WrittenFiles;
import io.tarn.predicate.Predicate;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Commit;
import io.tarn.table.CommitMessage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.LoggerFactory;

/** Collects messages, commits them, and then lets compaction and expiry follow. */
final class PendingCommit implements Commit {
    private final TableStore store;
    private final AutomaticCleanup cleanup;
    private final List<WrittenFiles> messages = new ArrayList<>();
    private final Set<String> fileNames = new HashSet<>();
    private Overwrite overwrite = new Overwrite.Nothing();
    private Amendment amendment = Amendment.NONE;
    private State state = State.OPEN;

    private final CommitStep step;
    private final Compactor compactor;

    PendingCommit(TableStore store, AutomaticCleanup cleanup) {
        this(store, cleanup, CommitStep.batch(), AutomaticCompaction::runAfter);
    }

    PendingCommit(TableStore store, AutomaticCleanup cleanup, CommitStep step, Compactor compactor) {
        this.step = step;
        this.compactor = compactor;
        this.cleanup = cleanup;
        this.store = store;
    }

    /** Lets a row-level change check and extend what is committed. */
    Commit amendedBy(Amendment change) {
        amendment = change;
        return this;
    }

    @Override
    public Commit add(CommitMessage message) {
        WrittenFiles files = (WrittenFiles) message;
        if (!files.table().equals(store.paths().root())) {
            throw TarnException.invalidArgument(
                    "Cannot commit to " + store.name() + " a message that was written for " + files.table() + ".");
        }
        for (ManifestEntry entry : files.dataFiles()) {
            if (!fileNames.add(entry.file().name())) {
                throw TarnException.invalidArgument("A message was added twice to a commit to " + store.name() + ".");
            }
        }
        messages.add(files);
        return this;
    }

    @Override
    public Commit overwriteWrittenPartitions() {
        overwrite = new Overwrite.WrittenPartitions();
        return this;
    }

    @Override
    public Commit overwrite(Predicate partitions) {
        overwrite = Overwrite.matching(store.name(), store.schema(), partitions);
        return this;
    }

    @Override
    public Optional<Snapshot> commit() {
        if (state != State.OPEN) {
            throw new IllegalStateException("This commit to " + store.name() + " was already tried or aborted");
        }
        WriteUpdate update = new WriteUpdate(store, messages, overwrite);
        if (overwrite instanceof Overwrite.Nothing) {
            PendingCompaction.runBefore(store, update.dataFiles());
        } else {
            store.policy().refuseUnlessEmpty("overwrite " + store.name());
        }
        state = State.SETTLED;
        Optional<Snapshot> snapshot = new Committer(store, step)
                .commit(
                        live -> {
                            refuseRepeat(live);
                            return amendment.apply(live, update.against(live));
                        },
                        () -> {
                            state = State.FAILED;
                            update.reset();
                            amendment.discard();
                        });
        update.committed();
        if (snapshot.isPresent()) {
            if (step.mayBeRepeated()) {
                recordStep(snapshot.get());
            }
            compactor.after(store, snapshot.get(), update.dataFiles());
            cleanup.runAfterCommit();
        }
        return snapshot;
    }

    /** Asked at each attempt, since a job's earlier committer may still be running. */
    private void refuseRepeat(LiveFiles live) {
        if (step.isCommitted(store, live.snapshot())) {
            throw new TarnException(
                    ErrorCode.ALREADY_EXISTS, "This step was committed to " + store.name() + " before.");
        }
    }

    private void recordStep(Snapshot snapshot) {
        try {
            store.streams().write(snapshot);
        } catch (TarnException e) {
            LoggerFactory.getLogger(PendingCommit.class)
                    .warn(
                            "Snapshot {} of {} stands, but is its step's only record. {}",
                            snapshot.id(),
                            store.name(),
                            e.getMessage());
        }
    }

    @Override
    public void abort() {
        if (state != State.SETTLED) {
            state = State.SETTLED;
            new WriteUpdate(store, messages, overwrite).abort();
        }
    }

    private enum State {
        OPEN,
        /** Certainly not published, so the files may still be deleted. */
        FAILED,
        /** Published, perhaps published, or aborted. */
        SETTLED
    }
}
