package io.tarn.server.catalog;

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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists partitions: a Paimon table's from its manifests, and a format table's from the database. Names descend. */
public record PartitionListings(ServerDatabase database) {

    public Page<Partition> list(HostedTable table, NamePattern pattern, Paging paging) {
        if (table.entry().hasSnapshots()) {
            return paging.among(
                    inManifests(table).filter(partition -> pattern.matches(partition.name())),
                    Partition::key,
                    Comparator.reverseOrder());
        }
        List<Partition> found = new ArrayList<>();
        String before = paging.after();
        // A client stops at an empty page, so the pattern comes before the paging.
        while (found.size() < paging.limit()) {
            List<Partition> next = database.list(
                    Partition::of,
                    new Query(
                                    "SELECT content FROM partitions WHERE table_id = ?",
                                    table.entry().id())
                            .addIfGiven("AND name < ?", before)
                            .add("ORDER BY name DESC LIMIT ?", Paging.MAX_SIZE + 1));
            if (next.isEmpty()) {
                break;
            }
            next.stream().filter(partition -> pattern.matches(partition.name())).forEach(found::add);
            before = next.get(next.size() - 1).key();
        }
        return paging.of(found, Partition::key);
    }

    public List<Partition> named(HostedTable table, List<Map<String, String>> specs) {
        if (specs.size() > Paging.MAX_SIZE) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "At most " + Paging.MAX_SIZE + " partitions can be named at once. Ask in parts.");
        }
        List<String> keys = table.entry().json().texts("partitionKeys");
        Set<String> wanted = specs.stream()
                .map(spec -> Partition.key(PartitionRegistry.ordered(keys, spec)))
                .collect(Collectors.toSet());
        return table.entry().hasSnapshots()
                ? inManifests(table)
                        .filter(partition -> wanted.contains(partition.key()))
                        .toList()
                : database.list(
                        Partition::of,
                        "SELECT content FROM partitions WHERE table_id = ? AND name IN (?) ORDER BY name DESC",
                        table.entry().id(),
                        wanted);
    }

    private Stream<Partition> inManifests(HostedTable table) {
        TableStore store = table.store();
        if (store.schema().partitionKeys().isEmpty()) {
            return Stream.empty();
        }
        Set<String> done = new HashSet<>(database.list(
                row -> row.text("name"),
                "SELECT name FROM partitions WHERE table_id = ?",
                table.entry().id()));
        return LiveFiles.latest(store).all().stream()
                .collect(Collectors.groupingBy(ManifestEntry::partition))
                .entrySet()
                .stream()
                .map(group -> {
                    List<String> texts = store.paths().partitionTexts(group.getKey());
                    Map<String, String> spec = new LinkedHashMap<>();
                    store.schema().partitionKeys().forEach(key -> spec.put(key, texts.get(spec.size())));
                    List<ManifestEntry> files = group.getValue();
                    Partition.Figures figures = new Partition.Figures(
                            ManifestEntry.rowCount(files),
                            ManifestEntry.sizeBytes(files),
                            files.size(),
                            Totals.lastFileTime(files),
                            files.get(files.size() - 1).totalBuckets());
                    return new Partition(
                            spec,
                            figures,
                            done.contains(Partition.key(spec)),
                            Map.of(),
                            table.entry().authorship());
                });
    }
}
