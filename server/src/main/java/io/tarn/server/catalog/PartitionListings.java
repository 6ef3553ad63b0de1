package io.tarn.server.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.server.database.NamePattern;
import io.tarn.server.database.Page;
import io.tarn.server.database.Paging;
import io.tarn.server.database.Query;
import io.tarn.server.database.ServerDatabase;
import io.tarn.snapshot.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Lists partitions: a Paimon table's from its manifests, and a format table's from the database. Names descend. */
public final class PartitionListings {
    private static final int MAX_REMEMBERED_PARTITIONS = 200_000;

    private final ServerDatabase database;
    /** So that the pages of one listing share one reading of the manifests. */
    private final Cache<Version, NavigableMap<String, Counted>> recent = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofMinutes(1))
            .maximumWeight(MAX_REMEMBERED_PARTITIONS)
            .<Version, NavigableMap<String, Counted>>weigher((version, partitions) -> partitions.size() + 1)
            .build();

    private record Counted(String key, Map<String, String> spec, Partition.Figures figures) {}

    private record Version(String tableId, Snapshot snapshot) {}

    public PartitionListings(ServerDatabase database) {
        this.database = database;
    }

    public Page<Partition> list(HostedTable table, NamePattern pattern, Paging paging) {
        if (table.entry().hasSnapshots()) {
            Page<Counted> page = counted(table, pattern, paging);
            return new Page<>(withMarks(table, page.items()), page.next());
        }
        requireKept(table);
        return paging.fill(
                before -> database.list(
                        Partition::of,
                        new Query(
                                        "SELECT content FROM partitions WHERE table_id = ?",
                                        table.entry().id())
                                .addIfGiven("AND name < ?", before)
                                .add("ORDER BY name DESC LIMIT ?", Paging.MAX_SIZE + 1)),
                partition -> pattern.matches(partition.name()),
                Partition::key);
    }

    /** The values alone, of a table with snapshots. */
    public Page<Map<String, String>> specs(HostedTable table, NamePattern pattern, Paging paging) {
        return counted(table, pattern, paging).map(Counted::spec);
    }

    private Page<Counted> counted(HostedTable table, NamePattern pattern, Paging paging) {
        NavigableMap<String, Counted> all = inManifests(table);
        List<Counted> found = new ArrayList<>();
        // A stream would first count the whole rest of the map.
        for (Counted each : (paging.after() == null ? all : all.tailMap(paging.after(), false)).values()) {
            if (found.size() == paging.limit()) {
                break;
            }
            if (pattern.matches(Partition.name(each.spec()))) {
                found.add(each);
            }
        }
        return paging.of(found, Counted::key);
    }

    public List<Partition> named(HostedTable table, List<Map<String, String>> specs) {
        if (specs.size() > Paging.MAX_SIZE) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "At most " + Paging.MAX_SIZE + " partitions can be named at once. Ask in parts.");
        }
        if (!table.entry().hasSnapshots()) {
            requireKept(table);
        }
        if (specs.isEmpty()) {
            return List.of();
        }
        List<String> keys = table.entry().json().texts("partitionKeys");
        Set<String> wanted = specs.stream()
                .map(spec -> Partition.key(PartitionRegistry.ordered(keys, spec)))
                .collect(Collectors.toSet());
        return table.entry().hasSnapshots()
                ? withMarks(
                        table,
                        wanted.stream()
                                .map(inManifests(table)::get)
                                .filter(Objects::nonNull)
                                .toList())
                : database.list(
                        Partition::of,
                        "SELECT content FROM partitions WHERE table_id = ? AND name IN (?) ORDER BY name DESC",
                        table.entry().id(),
                        wanted);
    }

    /** Paimon's clients then list the directories themselves. */
    private static void requireKept(HostedTable table) {
        if (!PartitionRegistry.keepsPartitionsOf(table)) {
            throw TarnException.unsupported(
                    "The catalog does not keep the partitions of " + table.name() + ". List its directories.");
        }
    }

    private List<Partition> withMarks(HostedTable table, List<Counted> partitions) {
        if (partitions.isEmpty()) {
            return List.of();
        }
        String prefix = PartitionRegistry.keyPrefix(table);
        Set<String> done = new HashSet<>(database.list(
                row -> row.text("name"),
                "SELECT name FROM partitions WHERE table_id = ? AND name IN (?)",
                table.entry().id(),
                partitions.stream().map(each -> prefix + each.key()).collect(Collectors.toSet())));
        return partitions.stream()
                .map(each -> new Partition(
                        each.spec(),
                        each.figures(),
                        done.contains(prefix + each.key()),
                        Map.of(),
                        table.entry().authorship()))
                .toList();
    }

    /** By descending key. */
    private NavigableMap<String, Counted> inManifests(HostedTable table) {
        Optional<Snapshot> latest = table.snapshots().latest();
        if (latest.isEmpty() || table.entry().json().texts("partitionKeys").isEmpty()) {
            return Collections.emptyNavigableMap();
        }
        Version version = new Version(table.entry().id(), latest.get());
        NavigableMap<String, Counted> known = recent.getIfPresent(version);
        if (known != null) {
            return known;
        }
        NavigableMap<String, Counted> partitions = new TreeMap<>(Comparator.reverseOrder());
        count(table.store(), latest.get()).forEach((spec, figures) -> {
            String key = Partition.key(spec);
            partitions.put(key, new Counted(key, spec, figures));
        });
        recent.put(version, partitions);
        return partitions;
    }

    /** Partitions that share a name, as a null and an empty text do, are one to the protocol. */
    private static Map<Map<String, String>, Partition.Figures> count(TableStore store, Snapshot snapshot) {
        Map<Map<String, String>, Partition.Figures> figures = new HashMap<>();
        List<ManifestEntry> live = new LiveFiles(store, snapshot).allForCounting();
        live.stream()
                .collect(Collectors.groupingBy(ManifestEntry::partition))
                .forEach((partition, files) -> figures.merge(
                        store.paths().partitionSpec(partition), figuresOf(files), Partition.Figures::plus));
        return figures;
    }

    private static Partition.Figures figuresOf(List<ManifestEntry> files) {
        return new Partition.Figures(
                ManifestEntry.rowCount(files),
                ManifestEntry.sizeBytes(files),
                files.size(),
                Totals.lastFileTime(files),
                files.get(files.size() - 1).totalBuckets());
    }
}
