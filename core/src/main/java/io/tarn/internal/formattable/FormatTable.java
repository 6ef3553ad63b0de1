package io.tarn.internal.formattable;

import io.tarn.data.BatchReader;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.layout.PartitionNames;
import io.tarn.internal.plain.PlainTable;
import io.tarn.internal.store.Environment;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.table.Commit;
import io.tarn.table.Split;
import io.tarn.table.TableWriter;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plain files in one format, perhaps in directories by partition. */
public record FormatTable(
        TableName name, Location location, TableSchema schema, Environment environment, TableHost host)
        implements PlainTable {
    @Override
    public PlainTable withSchema(TableSchema other) {
        return new FormatTable(name, location, other, environment, host);
    }

    @Override
    public List<Split> plan(Filter filter) {
        return new FormatPlanner(this).plan(filter);
    }

    @Override
    public BatchReader read(Split split, RowType columns, Filter filter) {
        PieceReader reader = new PieceReader(this, columns, filter);
        return BatchReader.concat(((FormatSplit) split).pieces(), reader::read);
    }

    @Override
    public TableWriter newWriter() {
        host.checkWritable();
        return new FormatWriter(this);
    }

    @Override
    public Commit newCommit() {
        return new FormatCommit(this);
    }

    /** The values of the matching partitions that are registered or, where the catalog does not manage them, hold files. */
    public List<BinaryRow> partitions(Filter filter) {
        List<Partition> found = new PartitionFinder(this).find(filter);
        return Workers.requests()
                .map(
                        found,
                        partition -> Optional.of(partition.values())
                                .filter(values -> host.managesPartitions()
                                        || !dataFiles(partition.directory()).isEmpty()))
                .stream()
                .flatMap(Optional::stream)
                .distinct()
                .toList();
    }

    /** The texts of a partition's directories, by key. */
    public Map<String, String> partitionSpec(BinaryRow values) {
        return PartitionNames.spec(schema.partitionKeys(), paths().texts(values));
    }

    /** Registers a partition with the catalog, in its usual directory or another. */
    public void addPartition(BinaryRow values, @Nullable Location custom) {
        host.checkWritable();
        if (!new PartitionFinder(this).find(only(List.of(values))).isEmpty() && host.managesPartitions()) {
            throw new TarnException(ErrorCode.ALREADY_EXISTS, name + " has that partition already. Drop it first.");
        }
        host.add(new TableHost.Registered(paths().texts(values), custom));
    }

    /** Deletes the files in the usual directories of the matching partitions, and then their registrations. */
    public void dropPartitions(Predicate condition) {
        List<Partition> found = new PartitionFinder(this).find(Filter.bind(condition, schema.partitionType()));
        if (!found.stream().allMatch(Partition::isCustom)) {
            host.checkDropDeletes();
        }
        newCommit().overwrite(condition).commit();
        host.forget(found.stream().map(Partition::texts).toList());
    }

    /** Registers the directories with files that the catalog lacks. It does nothing where directories are the partitions. */
    public void registerFoundPartitions() {
        if (host.managesPartitions()) {
            host.checkWritable();
            PartitionFinder finder = new PartitionFinder(this);
            PartitionPaths paths = paths();
            Set<BinaryRow> known =
                    finder.find(Filter.ALL).stream().map(Partition::values).collect(Collectors.toSet());
            for (List<String> texts : finder.stored()) {
                if (known.add(paths.values(texts))) {
                    host.add(new TableHost.Registered(texts, null));
                }
            }
        }
    }

    /** Removes the registrations of partitions whose usual directories hold no file. */
    public void forgetMissingPartitions() {
        if (host.managesPartitions()) {
            host.checkWritable();
            host.forget(new PartitionFinder(this)
                    .find(Filter.ALL).stream()
                            .filter(partition -> !partition.isCustom()
                                    && dataFiles(partition.directory()).isEmpty())
                            .map(Partition::texts)
                            .toList());
        }
    }

    /** The table's directory, which now exists, for a program that reads and writes the files itself. */
    public Location directoryForOthers() {
        newScan();
        if (!storage().exists(location)) {
            storage().createDirectory(location);
        }
        return location;
    }

    /** Lets another program add files, and only then deletes those that the matching partitions had before. */
    public void overwriteThrough(Predicate partitions, Runnable writing) {
        host.checkWritable();
        List<Location> directories = new PartitionFinder(this)
                .find(Filter.bind(partitions, schema.partitionType())).stream()
                        .filter(partition -> !partition.isCustom())
                        .map(Partition::directory)
                        .toList();
        List<Location> old = new FormatCommit(this).oldFiles(directories);
        writing.run();
        storage().deleteAll(old);
    }

    Storage storage() {
        return environment.storage();
    }

    PartitionPaths paths() {
        return new PartitionPaths(location, schema);
    }

    Filter only(Collection<BinaryRow> partitions) {
        return Filter.bind(
                Predicate.anyOf(BinaryRow.toBatch(schema.partitionType(), List.copyOf(partitions))), schema.columns());
    }

    /** Every file below a directory, whatever its suffix, unless it or a directory on the way is hidden. In order of name. */
    List<FileStatus> dataFiles(Location directory) {
        List<FileStatus> files = new ArrayList<>();
        for (FileStatus entry : storage().list(directory)) {
            if (!PartitionPaths.isHidden(entry.location().name())) {
                files.addAll(entry.directory() ? dataFiles(entry.location()) : List.of(entry));
            }
        }
        files.sort(Comparator.comparing(file -> file.location().path()));
        return files;
    }

    @Override
    public String toString() {
        return name.toString();
    }
}
