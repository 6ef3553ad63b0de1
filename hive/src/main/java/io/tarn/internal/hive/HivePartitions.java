package io.tarn.internal.hive;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.layout.PartitionNames;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Partition;

/**
 * Makes a table's partitions in the metastore follow its files. It copies the latest state rather than a commit's
 * changes, so the order of commits does not matter. A partition stays while any branch has it.
 */
record HivePartitions(PartitionCalls calls, TableStore store) {

    void update(Set<BinaryRow> changed) {
        Set<String> names = changed.stream().map(this::name).collect(Collectors.toSet());
        copy(liveFiles(files -> files.inPartitions(changed)), names);
    }

    void updateAll() {
        List<String> names = calls.names();
        copy(liveFiles(LiveFiles::all), Set.copyOf(names));
    }

    /** By partition name, the files of the first branch that has any, beginning with the main one. */
    private Map<String, List<ManifestEntry>> liveFiles(Function<LiveFiles, List<ManifestEntry>> choice) {
        Map<String, List<ManifestEntry>> partitions = new TreeMap<>();
        Stream.concat(Stream.of(TableName.MAIN_BRANCH), store.branches().list().keySet().stream())
                .flatMap(branch -> open(branch).stream())
                .forEach(branch -> {
                    Map<String, List<ManifestEntry>> own = new HashMap<>();
                    // Two partitions may share a name: a null and an empty text do.
                    choice.apply(LiveFiles.latest(branch)).stream()
                            .collect(Collectors.groupingBy(ManifestEntry::partition))
                            .forEach((partition, files) -> own.computeIfAbsent(
                                            name(partition), name -> new ArrayList<>())
                                    .addAll(files));
                    own.forEach(partitions::putIfAbsent);
                });
        return partitions;
    }

    private Optional<TableStore> open(String branch) {
        if (branch.equals(store.name().branch())) {
            return Optional.of(store);
        }
        SchemaStore schemas = new SchemaStore(store.storage(), store.branches().root(branch));
        return schemas.latest()
                .map(schema -> TableStore.open(
                        store.name().onBranch(branch), store.paths().root(), schemas, schema, store.environment()));
    }

    /** Registers the live partitions, and drops those of the doubtful ones that are not among them. */
    private void copy(Map<String, List<ManifestEntry>> live, Set<String> doubtful) {
        HiveClient.batches(List.copyOf(live.keySet())).forEach(names -> register(names, live));
        calls.drop(doubtful.stream().filter(name -> !live.containsKey(name)).toList());
    }

    private void register(List<String> names, Map<String, List<ManifestEntry>> live) {
        Map<List<String>, Partition> known = calls.loadByValues(names);
        List<Partition> added = new ArrayList<>();
        for (String name : names) {
            List<ManifestEntry> files = Objects.requireNonNull(live.get(name));
            List<String> values = store.paths().partitionTexts(files.get(0).partition());
            Partition partition = known.get(values);
            if (partition == null) {
                partition = create(values);
                added.add(partition);
            }
            statistics(files).forEach(partition::putToParameters);
        }
        calls.add(added);
        calls.alter(known.values());
    }

    private Partition create(List<String> values) {
        Partition partition = calls.draft(values, (int) nowSeconds());
        String location = store.paths()
                .dataRoot()
                .child(PartitionNames.directory(store.schema().partitionKeys(), values))
                .qualified();
        if (calls.entry().parameters().containsKey(HiveSettings.LOCATION_PARAMETER)) {
            partition.putToParameters(HiveSettings.LOCATION_PARAMETER, location + "/");
        } else {
            partition.getSd().setLocation(location);
        }
        return partition;
    }

    private Map<String, String> statistics(List<ManifestEntry> files) {
        String now = String.valueOf(nowSeconds());
        return Map.of(
                "numFiles", String.valueOf(files.size()),
                "totalSize", String.valueOf(ManifestEntry.sizeBytes(files)),
                "numRows", String.valueOf(ManifestEntry.rowCount(files)),
                "totalBuckets", String.valueOf(files.get(files.size() - 1).totalBuckets()),
                "lastUpdateTime", now,
                "transient_lastDdlTime", now);
    }

    private String name(BinaryRow partition) {
        List<String> keys =
                store.schema().partitionKeys().stream().map(HiveNames::fold).toList();
        return PartitionCalls.nameOf(keys, store.paths().partitionTexts(partition));
    }

    private long nowSeconds() {
        return store.environment().clock().instant().getEpochSecond();
    }
}
