package io.tarn.internal.catalog;

import io.tarn.internal.filter.Filter;
import io.tarn.internal.formattable.FormatTable;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A catalog's listings of a table's partitions and snapshots, from the table's files. */
public final class TableListings {
    private TableListings() {}

    public static List<Map<String, String>> partitions(Table table) {
        if (table.schema().partitionKeys().isEmpty()) {
            return List.of();
        }
        if (table instanceof FormatTable files) {
            return inOrder(files.partitions(Filter.ALL).stream().map(files::partitionSpec));
        }
        TableStore store = StoredTable.unrestricted(table, "list the partitions of");
        return inOrder(LiveFiles.latest(store).allForCounting().stream()
                .map(ManifestEntry::partition)
                .distinct()
                .map(store.paths()::partitionSpec));
    }

    /** Partitions that share their texts, as a null and an empty text do, count once. */
    public static List<Map<String, String>> inOrder(Stream<Map<String, String>> partitions) {
        return partitions
                .map(spec -> Map.entry(spec.values().toArray(new String[0]), spec))
                .sorted(Map.Entry.comparingByKey(Arrays::compare))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
    }

    public static List<Snapshot> snapshots(Table table) {
        TableStore store = StoredTable.partsOf(table);
        long lastId = table.latestSnapshot().map(Snapshot::id).orElse(0L);
        return store.snapshotsUpTo(lastId);
    }
}
