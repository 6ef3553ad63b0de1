package io.tarn.internal.hive;

import io.tarn.internal.layout.PartitionNames;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.AddPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.DropPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.RequestPartsSpec;

/** The metastore's calls on the partitions of one table. None deletes a file or counts any. */
record PartitionCalls(HiveClient client, Entry entry) {
    private static final short ALL = -1;

    /** The name of a partition, such as {@code day=1/city=Oslo}. */
    static String nameOf(List<String> keys, List<String> values) {
        String directory = PartitionNames.directory(keys, values);
        return directory.substring(0, directory.length() - 1);
    }

    List<String> names() {
        return client.call(hive -> hive.get_partition_names(database(), table(), ALL));
    }

    /** Those of the partitions that exist. */
    List<Partition> load(List<String> names) {
        return HiveClient.batches(names).stream()
                .flatMap(some -> client.call(hive -> hive.get_partitions_by_names(database(), table(), some)).stream())
                .toList();
    }

    Map<List<String>, Partition> loadByValues(List<String> names) {
        Map<List<String>, Partition> known = new HashMap<>();
        load(names).forEach(partition -> known.put(partition.getValues(), partition));
        return known;
    }

    /** A partition to {@link #add}, which is stored like its table. */
    Partition draft(List<String> values, int createdSeconds) {
        return new Partition(
                values,
                database(),
                table(),
                createdSeconds,
                createdSeconds,
                entry.table().getSd().deepCopy(),
                new HashMap<>());
    }

    /** Passes over those that exist. */
    void add(Collection<Partition> partitions) {
        if (!partitions.isEmpty()) {
            AddPartitionsRequest request = new AddPartitionsRequest(database(), table(), List.copyOf(partitions), true);
            request.setNeedResult(false);
            client.run(hive -> hive.add_partitions_req(request));
        }
    }

    void alter(Collection<Partition> partitions) {
        if (!partitions.isEmpty()) {
            client.run(hive -> hive.alter_partitions_with_environment_context(
                    database(), table(), List.copyOf(partitions), new EnvironmentContext(Entries.KEEP_STATISTICS)));
        }
    }

    void drop(List<String> names) {
        for (List<String> some : HiveClient.batches(names)) {
            DropPartitionsRequest request =
                    new DropPartitionsRequest(database(), table(), RequestPartsSpec.names(some));
            request.setDeleteData(false);
            request.setIfExists(true);
            request.setNeedResult(false);
            client.run(hive -> hive.drop_partitions_req(request));
        }
    }

    private String database() {
        return entry.name().database();
    }

    private String table() {
        return entry.name().table();
    }
}
