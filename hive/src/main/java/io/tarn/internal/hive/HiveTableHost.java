package io.tarn.internal.hive;

import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogErrors;
import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.formattable.TableHost;
import io.tarn.internal.layout.PartitionNames;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;

/**
 * The metastore's part in a format table. Directories are partitions whether it knows them or not, since Paimon registers
 * none. Hive reads only those it knows, so a commit registers its own.
 */
record HiveTableHost(Entries entries, Entry entry, Storage storage) implements TableHost {

    /** Hive answers a count from statistics that it takes for accurate. */
    private static final List<String> STATISTICS =
            List.of("COLUMN_STATS_ACCURATE", "numRows", "rawDataSize", "spark.sql.statistics.numRows");

    @Override
    public void checkWritable() {
        if (entries.find(entry.name())
                .filter(now -> now.isAt(entry.location()) && now.birth().equals(entry.birth()))
                .isEmpty()) {
            throw CatalogErrors.gone(entry.name());
        }
        HiveFormat format = HiveFormat.of(entry.table()).orElseThrow();
        if (entry.table().getSd().getNumBuckets() > 0
                || (!entry.isOurs() && format != HiveFormat.PARQUET && format != HiveFormat.ORC)) {
            throw TarnException.unsupported("Cannot write " + entry.name()
                    + ": Tarn only reads Hive's bucketed tables and its own text tables. Write it with Hive.");
        }
    }

    @Override
    public List<Registered> partitions(java.util.function.Predicate<List<String>> wanted) {
        List<String> names = calls().names().stream()
                .filter(name -> wanted.test(Stream.of(name.split("/", -1))
                        .map(part -> PartitionNames.unescape(part.substring(part.indexOf('=') + 1)))
                        .toList()))
                .toList();
        return calls().load(names).stream().map(this::describe).toList();
    }

    /** All partitions are loaded only for a directory that is there and has no registration of its own. */
    @Override
    public Set<Location> takenAmong(Map<Location, List<String>> directories) {
        List<String> names = entry.hasPartitions() && !directories.isEmpty() ? calls().names() : List.of();
        Set<String> known = Set.copyOf(names);
        if (names.isEmpty()
                || directories.entrySet().stream()
                        .noneMatch(
                                usual -> !known.contains(nameOf(usual.getValue())) && storage.exists(usual.getKey()))) {
            return Set.of();
        }
        return calls().load(names).stream()
                .map(this::customLocation)
                .flatMap(Optional::stream)
                .filter(directories::containsKey)
                .collect(Collectors.toSet());
    }

    /** Whoever drops a partition of an external table in Hive expects its files to stay. */
    @Override
    public void checkDropDeletes() {
        if (entry.isExternal()
                && !entry.isOurs()
                && !Boolean.parseBoolean(entry.parameters().get("external.table.purge"))) {
            throw TarnException.unsupported(
                    "Cannot drop a partition of " + entry.name()
                            + ": Hive keeps the files of an external table, and Tarn would still read them. To delete them, overwrite the partition with no rows.");
        }
    }

    private Registered describe(Partition partition) {
        if (!HiveFormat.of(partition.getSd()).equals(HiveFormat.of(entry.table().getSd()))) {
            throw TarnException.unsupported("The partition " + partition.getValues() + " of " + entry.name()
                    + " has another format than its table. Leave it out, or rewrite it with Hive.");
        }
        return new Registered(partition.getValues(), customLocation(partition).orElse(null));
    }

    private Optional<Location> customLocation(Partition partition) {
        if (!partition.getSd().isSetLocation() || entry.parameters().containsKey(HiveSettings.LOCATION_PARAMETER)) {
            return Optional.empty();
        }
        Location location = CatalogOptions.location(partition.getSd().getLocation());
        boolean isUsual = Stream.of(nameOf(partition.getValues()), String.join("/", partition.getValues()))
                .anyMatch(name -> HiveNames.fold(PartitionNames.unescape(location.path()))
                        .equals(HiveNames.fold(PartitionNames.unescape(
                                entry.location().child(name).path()))));
        return isUsual ? Optional.empty() : Optional.of(location);
    }

    @Override
    public void appended(List<Figures> partitions) {
        register(partitions);
    }

    @Override
    public void replaced(List<Figures> partitions) {
        register(partitions);
    }

    private void register(List<Figures> partitions) {
        if (entry.hasPartitions()) {
            HiveClient.batches(partitions).forEach(this::registerSome);
            return;
        }
        Entry now = entries.requireTable(entry.name());
        var table = now.edit();
        if (table.getParameters().keySet().removeAll(STATISTICS)) {
            entries.replace(entry.name(), table, false);
        }
    }

    private void registerSome(List<Figures> partitions) {
        Map<List<String>, Partition> known = calls().loadByValues(partitions.stream()
                .map(figures -> nameOf(figures.texts()))
                .toList());
        Map<List<String>, Partition> added = new HashMap<>();
        List<Partition> changed = new ArrayList<>();
        for (Figures figures : partitions) {
            Partition partition = known.get(figures.texts());
            if (partition == null && figures.fileCount() > 0) {
                added.put(figures.texts(), placed(calls().draft(figures.texts(), 0), figures));
            } else if (partition != null) {
                boolean hadStatistics = partition.getParameters().keySet().removeAll(STATISTICS);
                if (hadStatistics || describe(partition).location() != null) {
                    changed.add(placed(partition, figures));
                }
            }
        }
        calls().add(added.values());
        calls().alter(changed);
    }

    private Partition placed(Partition partition, Figures figures) {
        if (entry.parameters().containsKey(HiveSettings.LOCATION_PARAMETER)) {
            partition.putToParameters(
                    HiveSettings.LOCATION_PARAMETER, figures.directory().qualified());
        } else {
            partition.getSd().setLocation(figures.directory().qualified());
        }
        return partition;
    }

    @Override
    public void forget(List<List<String>> partitions) {
        calls().drop(partitions.stream().map(this::nameOf).toList());
    }

    private String nameOf(List<String> texts) {
        return PartitionCalls.nameOf(
                entry.table().getPartitionKeys().stream()
                        .map(FieldSchema::getName)
                        .toList(),
                texts);
    }

    private PartitionCalls calls() {
        return new PartitionCalls(entries.client(), entry);
    }
}
