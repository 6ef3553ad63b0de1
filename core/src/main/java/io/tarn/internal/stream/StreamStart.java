package io.tarn.internal.stream;

import io.tarn.error.TarnException;
import io.tarn.internal.scan.TimeTravel;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.StreamPosition;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Where a stream starts, by its consumer and its options. */
final class StreamStart {
    private StreamStart() {}

    static StreamPosition position(TableStore store) {
        Map<String, String> options = store.options();
        Optional<String> consumer = StreamOptions.CONSUMER_ID.find(options);
        OptionalLong recorded = consumer.isEmpty() || StreamOptions.IGNORE_PROGRESS.get(options)
                ? OptionalLong.empty()
                : store.consumers().find(consumer.get());
        if (recorded.isPresent()) {
            return before(store, recorded.getAsLong());
        }
        TimeTravel.Mode mode = TimeTravel.mode(options);
        Optional<Long> snapshotId = TimeTravel.SNAPSHOT_ID.find(options);
        if (snapshotId.isPresent() && mode != TimeTravel.Mode.FROM_SNAPSHOT_FULL) {
            if (snapshotId.get() > latestId(store) + 1) {
                throw TarnException.notFound("Cannot stream " + store.name() + " from snapshot " + snapshotId.get()
                        + ": the next one will be " + (latestId(store) + 1) + ". Start there or earlier.");
            }
            return before(store, snapshotId.get());
        }
        Optional<Instant> time = TimeTravel.time(options);
        if (time.isEmpty() && mode != TimeTravel.Mode.LATEST) {
            return StreamPosition.START;
        }
        time.ifPresent(since -> checkKeptSince(store, since.toEpochMilli()));
        // Taken first, so that a commit during the search is not missed.
        long next = latestId(store) + 1;
        return before(
                store,
                time.flatMap(since -> store.snapshots().firstAtOrAfter(since.toEpochMilli()))
                        .map(Snapshot::id)
                        .orElse(next));
    }

    /** Refuses a time after which changes may have expired. The time 0 asks for whatever is kept. */
    static void checkKeptSince(TableStore store, long timeMillis) {
        Snapshot oldest = store.snapshots().earliest().orElse(null);
        if (timeMillis > 0 && oldest != null && oldest.id() > 1 && timeMillis < oldest.timeMillis()) {
            throw TarnException.notFound(
                    "Cannot read the changes of " + store.name() + " since " + Instant.ofEpochMilli(timeMillis)
                            + ": some may have expired. The oldest kept is " + oldest.id() + ", from "
                            + Instant.ofEpochMilli(oldest.timeMillis())
                            + ". Start there, or at the time 0 for all that is kept.");
        }
    }

    /** The snapshot with whose rows a stream at {@link StreamPosition#START} begins; none while the table has none. */
    static Optional<Snapshot> firstState(TableStore store) {
        return TimeTravel.choose(store).or(() -> store.snapshots().latest());
    }

    static StreamPosition after(Snapshot snapshot) {
        // Old snapshots have no uuid, but each has a manifest list of its own.
        return new StreamPosition(snapshot.id() + 1, snapshot.delta().fileName());
    }

    static long latestId(TableStore store) {
        return store.snapshots().latest().map(Snapshot::id).orElse(0L);
    }

    private static StreamPosition before(TableStore store, long snapshotId) {
        long id = Math.max(1, snapshotId);
        return store.snapshots().find(id - 1).map(StreamStart::after).orElse(new StreamPosition(id, null));
    }
}
