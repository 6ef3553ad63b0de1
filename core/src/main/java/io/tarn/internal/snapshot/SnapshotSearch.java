package io.tarn.internal.snapshot;

import io.tarn.snapshot.Snapshot;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The place in a table's history at which a test becomes true, and stays so. It is found by bisection, without a listing
 * unless snapshots are missing, since listing 10,000 of them takes ten times as long as the search.
 */
record SnapshotSearch(Optional<Snapshot> lastBefore, Optional<Snapshot> first) {
    static SnapshotSearch of(SnapshotStore snapshots, Predicate<Snapshot> reached) {
        Optional<Snapshot> low = snapshots.earliest();
        if (low.isEmpty() || reached.test(low.get())) {
            return new SnapshotSearch(Optional.empty(), low);
        }
        Optional<Snapshot> high = snapshots.latestAs(snapshots::find);
        if (high.isEmpty() || !reached.test(high.get())) {
            return new SnapshotSearch(high, Optional.empty());
        }
        while (true) {
            Optional<Snapshot> middle = between(
                    snapshots, low.orElseThrow().id(), high.orElseThrow().id());
            if (middle.isEmpty()) {
                long lowId = low.orElseThrow().id();
                // A gap may be the work of an expiry meanwhile, which took the true answer and this older one too.
                return new SnapshotSearch(lowId + 1 == high.orElseThrow().id() ? low : snapshots.find(lowId), high);
            } else if (reached.test(middle.get())) {
                high = middle;
            } else {
                low = middle;
            }
        }
    }

    private static Optional<Snapshot> between(SnapshotStore snapshots, long low, long high) {
        long middle = (low + high) >>> 1;
        if (high - low < 2) {
            return Optional.empty();
        }
        return snapshots
                .find(middle)
                .or(() -> Arrays.stream(snapshots.ids())
                        .filter(id -> id > low && id < high)
                        .boxed()
                        .sorted(Comparator.comparingLong(id -> Math.abs(id - middle)))
                        .flatMap(id -> snapshots.find(id).stream())
                        .findFirst());
    }
}
