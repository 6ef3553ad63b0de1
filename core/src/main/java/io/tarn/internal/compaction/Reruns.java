package io.tarn.internal.compaction;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Compaction;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets a rewrite that somebody asked for outlast a routine compaction, such as a server's, that took its files. */
final class Reruns {
    private static final int MAX_ATTEMPTS = 3;

    private Reruns() {}

    /**
     * Runs an attempt under a {@link Hold}, and further ones while they fail beside a compaction.
     *
     * @param planned the snapshot that the first attempt read
     */
    static Compaction.Result run(
            TableStore store,
            @Nullable Snapshot planned,
            Supplier<Compaction.Result> first,
            Supplier<Compaction.Result> again) {
        try (Hold hold = new Hold(store)) {
            hold.keep(ChronoUnit.FOREVER.getDuration());
            return attempts(store, planned, first, again);
        }
    }

    private static Compaction.Result attempts(
            TableStore store,
            @Nullable Snapshot planned,
            Supplier<Compaction.Result> first,
            Supplier<Compaction.Result> again) {
        Snapshot start = planned;
        for (int attempt = 1; ; attempt++) {
            try {
                return attempt == 1 ? first.get() : again.get();
            } catch (TarnException e) {
                if (e.code() != ErrorCode.COMMIT_CONFLICT
                        || attempt == MAX_ATTEMPTS
                        || !wasCompactedAfter(store, start)) {
                    throw e;
                }
                start = store.snapshots().latest().orElse(null);
            }
        }
    }

    private static boolean wasCompactedAfter(TableStore store, @Nullable Snapshot start) {
        SnapshotStore snapshots = store.snapshots();
        return start != null
                && Stream.iterate(
                                snapshots.after(start.id()),
                                Optional::isPresent,
                                next -> snapshots.after(next.orElseThrow().id()))
                        .anyMatch(next -> next.orElseThrow().commitKind() == CommitKind.COMPACT);
    }
}
