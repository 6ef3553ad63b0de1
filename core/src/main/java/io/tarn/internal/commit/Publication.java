package io.tarn.internal.commit;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.store.LateWrite;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Makes one snapshot appear, and finds out whether the table has it. An error is not a verdict. */
record Publication(TableStore store, @Nullable Snapshot previous, Snapshot snapshot, Delta delta) {
    /** Only an exception with the code {@code COMMIT_UNKNOWN} leaves it open. */
    boolean lands() {
        boolean published;
        try {
            published = publish();
        } catch (TarnException e) {
            if (e.code() != ErrorCode.COMMIT_UNKNOWN) {
                throw e;
            }
            published = afterFailure(e, this::publishAgain);
        }
        LateWrite write =
                new LateWrite(store, file(), root -> new SnapshotStore(store.storage(), root).holds(snapshot));
        return published && findOut(write::stands) && findOut(new OvertakenCommit(store, snapshot, delta)::stands);
    }

    private boolean publish() {
        // A client that retries by itself reports its own earlier success as a loss.
        return store.environment().publisher().publish(store, previous, snapshot, delta.entries())
                || findOut(this::isPublished);
    }

    /** A failed call may have worked. Making it again settles that: the file then exists, and is ours or not. */
    private boolean publishAgain() {
        boolean published = publish();
        if (!published && store.schemas().ids().length == 0) {
            throw TarnException.notFound("The table was dropped or renamed at the same moment.");
        }
        return published;
    }

    private boolean isPublished() {
        if (!Objects.equals(
                store.snapshots().find(snapshot.id()).map(Snapshot::uuid).orElse(null), snapshot.uuid())) {
            return false;
        }
        store.storage().sync(store.paths().root(), List.of(file()));
        return true;
    }

    private Location file() {
        return store.snapshots().location(snapshot.id());
    }

    private boolean findOut(BooleanSupplier question) {
        try {
            return question.getAsBoolean();
        } catch (TarnException e) {
            if (e.code() == ErrorCode.COMMIT_UNKNOWN) {
                throw unknown(e);
            }
            return afterFailure(e, question);
        }
    }

    private boolean afterFailure(TarnException first, BooleanSupplier question) {
        try {
            return question.getAsBoolean();
        } catch (TarnException second) {
            second.addSuppressed(first);
            throw unknown(second);
        }
    }

    private TarnException unknown(TarnException failure) {
        Throwable cause = failure.code() == ErrorCode.COMMIT_UNKNOWN
                ? Objects.requireNonNullElse(failure.getCause(), failure)
                : failure;
        return new TarnException(
                ErrorCode.COMMIT_UNKNOWN,
                "The commit to " + store.name() + " may or may not have landed; look for snapshot " + snapshot.id()
                        + " by user " + snapshot.commitUser() + " before repeating it. " + cause.getMessage(),
                cause);
    }
}
