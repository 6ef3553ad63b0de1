package io.tarn.internal.store;

import io.tarn.data.Batch;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableSchema;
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

    /** The part of a partition that the primary key fixes, where keys move between partitions. */
    public static BinaryRow fixedByKey(TableSchema schema, BinaryRow partition) {
        RowType type = schema.partitionType();
        Batch fixed = BinaryRow.toBatch(type, List.of(partition))
                .select(type.indexesOf(schema.partitionKeys().stream()
                        .filter(schema.primaryKey()::contains)
                        .toList()));
        return BinaryRow.of(fixed.type(), fixed.columns(), 0);
    }

    /** Now, as manifests record it: the local wall clock read as UTC. */
    public static long wallClockMillis(TableStore store) {
        return store.wallClock().toInstant(ZoneOffset.UTC).toEpochMilli();
    }

    private static Filter exactly(RowType type, Collection<BinaryRow> partitions) {
        return Filter.bind(Predicate.anyOf(BinaryRow.toBatch(type, List.copyOf(partitions))), type);
    }
}
