package io.tarn.internal.store;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.predicate.Predicate;
import io.tarn.types.RowType;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Chooses whole partitions by their files. */
public final class Partitions {
    private Partitions() {}

    /** Those of the matching partitions that got no new file for some time. */
    public static Filter idleFor(TableStore store, Filter partitions, Duration time) {
        long since = wallClockMillis(store) - time.toMillis();
        Map<BinaryRow, Long> updates = lastUpdates(LiveFiles.latest(store).matching(partitions));
        updates.values().removeIf(updated -> updated > since);
        return exactly(store.schema().partitionType(), updates.keySet());
    }

    /** When each partition's newest file was made, as {@link #wallClockMillis}. An unknown time is the latest possible. */
    public static Map<BinaryRow, Long> lastUpdates(List<ManifestEntry> files) {
        Map<BinaryRow, Long> updates = new LinkedHashMap<>();
        for (ManifestEntry entry : files) {
            updates.merge(
                    entry.partition(),
                    Objects.requireNonNullElse(entry.file().creationTime(), Long.MAX_VALUE),
                    Math::max);
        }
        return updates;
    }

    /** Now, as manifests record it: the local wall clock read as UTC. */
    public static long wallClockMillis(TableStore store) {
        return store.wallClock().toInstant(ZoneOffset.UTC).toEpochMilli();
    }

    private static Filter exactly(RowType type, Collection<BinaryRow> partitions) {
        return Filter.bind(Predicate.anyOf(BinaryRow.toBatch(type, List.copyOf(partitions))), type);
    }
}
