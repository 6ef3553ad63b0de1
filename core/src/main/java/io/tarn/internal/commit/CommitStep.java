package io.tarn.internal.commit;

import io.tarn.internal.concurrent.Uuids;
import io.tarn.internal.snapshot.StreamStore;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * Who makes a commit, and which of their commits it is.
 *
 * @param watermark the event time that its rows have reached
 * @param afterSnapshotId only a later snapshot can be an earlier commit of this step
 */
public record CommitStep(
        String user, long identifier, @Nullable Long watermark, long afterSnapshotId) {
    public static final long BATCH_IDENTIFIER = StreamStore.WHOLE_JOB;

    /** A commit that is no step of a stream, and that nobody repeats. */
    public static CommitStep batch() {
        return new CommitStep(Uuids.next(), BATCH_IDENTIFIER, null, Long.MAX_VALUE);
    }

    public boolean mayBeRepeated() {
        return afterSnapshotId != Long.MAX_VALUE;
    }

    /** Whether the user's newest commit is this step or a later one. */
    public boolean isCommitted(TableStore store, @Nullable Snapshot latest) {
        for (long id = latest == null ? 0 : latest.id(); id > afterSnapshotId; id--) {
            Snapshot snapshot = store.snapshots().find(id).orElse(null);
            if (snapshot == null) {
                long expiredId = id;
                return store.streams()
                        .find(user, identifier)
                        .filter(last -> last.snapshotId() > afterSnapshotId && last.snapshotId() <= expiredId)
                        .filter(last -> last.identifier() >= identifier)
                        .isPresent();
            }
            if (snapshot.commitUser().equals(user) && snapshot.commitKind() != CommitKind.COMPACT) {
                return snapshot.commitIdentifier() >= identifier;
            }
        }
        return false;
    }

    /** A table's watermark never goes back. */
    @Nullable
    Long watermarkAfter(@Nullable Snapshot previous) {
        Long before = previous == null ? null : previous.watermark();
        return watermark == null || (before != null && before > watermark) ? before : watermark;
    }
}
