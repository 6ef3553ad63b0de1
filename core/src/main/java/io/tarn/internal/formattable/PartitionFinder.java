package io.tarn.internal.formattable;

import io.tarn.data.Batch;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.plain.KnownZones;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the partitions that a filter can match. No directory that it rules out is listed. */
final class PartitionFinder {
    private final FormatTable table;
    private final PartitionPaths paths;
    private final List<String> keys;

    private record Directory(List<String> texts, Location location) {}

    PartitionFinder(FormatTable table) {
        this.table = table;
        paths = table.paths();
        keys = table.schema().partitionKeys();
    }

    /** Exact for the conditions on partition keys alone. In order of directory. */
    List<Partition> find(Filter filter) {
        if (keys.isEmpty()) {
            return filter.on(keys).select(new Batch(RowType.of(), 1, List.of())).length == 0
                    ? List.of()
                    : List.of(new Partition(List.of(), BinaryRow.EMPTY, table.location(), false));
        }
        Map<List<String>, Location> custom = new HashMap<>();
        Set<List<String>> registered = new HashSet<>();
        List<Directory> directories = new ArrayList<>();
        for (TableHost.Registered partition : table.host().partitions(texts -> mayMatch(filter, texts))) {
            registered.add(partition.texts());
            if (partition.location() != null) {
                custom.put(partition.texts(), partition.location());
            } else if (table.host().managesPartitions()) {
                directories.add(new Directory(partition.texts(), paths.directory(partition.texts())));
            }
        }
        if (!table.host().managesPartitions()) {
            List<Directory> listed = listed(filter);
            Map<Location, List<String>> unregistered = listed.stream()
                    .filter(found -> !registered.contains(found.texts()))
                    .collect(Collectors.toMap(Directory::location, Directory::texts));
            Set<Location> taken = new HashSet<>(custom.values());
            taken.addAll(table.host().takenAmong(unregistered));
            listed.stream()
                    .filter(found -> !custom.containsKey(found.texts()) && !taken.contains(found.location()))
                    .forEach(directories::add);
        }
        custom.forEach((texts, location) -> directories.add(new Directory(texts, location)));
        directories.sort(Comparator.comparing(directory -> directory.location().path()));
        Filter exact = filter.on(keys);
        List<Partition> partitions = new ArrayList<>();
        for (Directory directory : directories) {
            Batch values = paths.parse(directory.texts());
            if (exact.select(values).length > 0) {
                partitions.add(new Partition(
                        directory.texts(),
                        BinaryRow.of(values.type(), values.columns(), 0),
                        directory.location(),
                        custom.containsKey(directory.texts())));
            }
        }
        return partitions;
    }

    /** The texts of every partition that has a directory with files, whether or not it is registered. */
    List<List<String>> stored() {
        return listed(Filter.ALL).stream()
                .filter(found -> !table.dataFiles(found.location()).isEmpty())
                .map(Directory::texts)
                .toList();
    }

    private List<Directory> listed(Filter filter) {
        List<Directory> level = List.of(new Directory(List.of(), table.location()));
        for (int key = 0; key < keys.size(); key++) {
            level = Workers.requests().map(level, parent -> children(parent, filter)).stream()
                    .flatMap(List::stream)
                    .toList();
        }
        return level;
    }

    private List<Directory> children(Directory parent, Filter filter) {
        List<Directory> children = new ArrayList<>();
        for (FileStatus entry : table.storage().list(parent.location())) {
            paths.textIn(entry.location().name(), parent.texts().size())
                    .map(text -> Stream.concat(parent.texts().stream(), Stream.of(text))
                            .toList())
                    .filter(texts -> entry.directory() && mayMatch(filter, texts))
                    .ifPresent(texts -> children.add(new Directory(texts, entry.location())));
        }
        return children;
    }

    private boolean mayMatch(Filter filter, List<String> texts) {
        return filter.matchesAll() || filter.mayMatch(KnownZones.of(paths.parse(texts)))[0];
    }
}
