package io.tarn.internal.formattable;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.commit.Overwrite;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.layout.SchemaListing;
import io.tarn.internal.store.PartitionMatcher;
import io.tarn.predicate.Predicate;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.table.Commit;
import io.tarn.table.CommitMessage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Publishes files one by one, and deletes those that they replace only when all are in place. It makes no snapshot. */
final class FormatCommit implements Commit {
    private final FormatTable table;
    private final Map<Location, StagedFiles.File> files = new LinkedHashMap<>();
    private Overwrite overwrite = new Overwrite.Nothing();
    private boolean wasTried;
    private boolean mayBePublished;

    FormatCommit(FormatTable table) {
        this.table = table;
    }

    @Override
    public Commit add(CommitMessage message) {
        if (!(message instanceof StagedFiles staged) || !staged.table().equals(table.location())) {
            throw TarnException.invalidArgument(
                    "Cannot commit to " + table.name() + " a message that was written for another table.");
        }
        for (StagedFiles.File file : staged.files()) {
            if (files.putIfAbsent(file.target(), file) != null) {
                throw TarnException.invalidArgument("A message was added twice to a commit to " + table.name() + ".");
            }
        }
        return this;
    }

    @Override
    public Commit overwriteWrittenPartitions() {
        overwrite = table.schema().partitionKeys().isEmpty()
                ? new Overwrite.Matching(Filter.ALL)
                : new Overwrite.WrittenPartitions();
        return this;
    }

    @Override
    public Commit overwrite(Predicate partitions) {
        overwrite = Overwrite.matching(table.name(), table.schema(), partitions);
        return this;
    }

    @Override
    public Optional<Snapshot> commit() {
        if (wasTried) {
            throw new IllegalStateException("This commit to " + table.name() + " was already tried or aborted");
        }
        wasTried = true;
        table.host().checkWritable();
        Map<BinaryRow, List<StagedFiles.File>> written =
                files.values().stream().collect(Collectors.groupingBy(StagedFiles.File::partition));
        try {
            if (overwrite instanceof Overwrite.Matching matching) {
                replace(matching.partitions(), written);
            } else if (!written.isEmpty() && overwrite instanceof Overwrite.WrittenPartitions) {
                replace(table.only(written.keySet()), written);
            } else if (!written.isEmpty()) {
                append(written);
            }
        } catch (TarnException e) {
            mayBePublished = e.code() == ErrorCode.COMMIT_UNKNOWN;
            throw e;
        }
        mayBePublished = true;
        return Optional.empty();
    }

    private void append(Map<BinaryRow, List<StagedFiles.File>> written) {
        PartitionPaths paths = table.paths();
        for (TableHost.Registered partition : table.schema().partitionKeys().isEmpty()
                ? List.<TableHost.Registered>of()
                : table.host().partitions(texts -> written.containsKey(paths.values(texts)))) {
            if (partition.location() != null && written.containsKey(paths.values(partition.texts()))) {
                throw TarnException.unsupported(
                        "Cannot append to the partition " + partition.texts() + " of " + table.name() + ": it lies in "
                                + partition.location() + ". Put files there, or overwrite the partition.");
            }
        }
        refuseTaken(figures(written));
        publication().run(() -> table.host().appended(figures(written)));
    }

    private void replace(Filter partitions, Map<BinaryRow, List<StagedFiles.File>> written) {
        PartitionMatcher matcher = new PartitionMatcher(table.schema().partitionType(), partitions);
        for (BinaryRow partition : written.keySet()) {
            if (!matcher.matches(partition)) {
                throw TarnException.invalidData("Cannot overwrite " + table.name() + ": a new row is in the partition "
                        + table.paths().texts(partition) + ", which is not among those replaced.");
            }
        }
        Map<Location, TableHost.Figures> replaced = new LinkedHashMap<>();
        for (Partition partition : new PartitionFinder(table).find(partitions)) {
            if (partition.isCustom() && table.paths().isLikeUsual(partition.directory())) {
                throw TarnException.unsupported("Cannot replace the partition " + partition.texts() + " of "
                        + table.name() + ": it lies in " + partition.directory()
                        + ", whose files would become another partition. Move it first.");
            }
            // The files of a custom location stay, and the partition returns to its usual directory.
            Location directory =
                    partition.isCustom() ? table.paths().directory(partition.texts()) : partition.directory();
            replaced.put(directory, new TableHost.Figures(partition.texts(), directory, 0, 0, 0));
        }
        figures(written).forEach(figures -> replaced.put(figures.directory(), figures));
        refuseTaken(replaced.values());
        List<Location> old = oldFiles(List.copyOf(replaced.keySet()));
        publication().run(() -> {});
        try {
            table.storage().deleteAll(old);
            // A deletion that a power cut undid would bring old rows back.
            table.storage()
                    .sync(
                            table.location(),
                            old.stream().map(Location::parent).distinct().toList());
            table.host().replaced(List.copyOf(replaced.values()));
        } catch (TarnException e) {
            throw new TarnException(
                    ErrorCode.COMMIT_UNKNOWN,
                    "The overwrite of " + table.name()
                            + " is not complete: its new files are in place, and old rows may remain. Run it again. "
                            + e.getMessage(),
                    e);
        }
    }

    /** Hive leaves a renamed partition of an external table in the directory of its old name. */
    private void refuseTaken(Collection<TableHost.Figures> partitions) {
        Set<Location> taken = table.host()
                .takenAmong(partitions.stream()
                        .collect(Collectors.toMap(TableHost.Figures::directory, TableHost.Figures::texts)));
        if (!taken.isEmpty()) {
            throw TarnException.unsupported("Cannot write to " + table.name() + ": another partition lies in "
                    + taken.iterator().next() + ". Move that partition first.");
        }
    }

    List<Location> oldFiles(List<Location> directories) {
        List<Location> old = Workers.requests().map(directories, table::dataFiles).stream()
                .flatMap(List::stream)
                .map(FileStatus::location)
                .filter(file -> !files.containsKey(file))
                .toList();
        for (Location file : old) {
            if (SchemaListing.isOwnFile(file.parent().name() + "/" + file.name())) {
                throw TarnException.invalidArgument(
                        "Cannot overwrite " + table.name() + ": that would delete another table, in "
                                + file.parent().parent() + ". Give each table a directory of its own.");
            }
        }
        return old;
    }

    private Publication publication() {
        return Publication.ofRest(table, List.copyOf(files.values()));
    }

    private List<TableHost.Figures> figures(Map<BinaryRow, List<StagedFiles.File>> written) {
        PartitionPaths paths = table.paths();
        List<TableHost.Figures> all = new ArrayList<>();
        written.forEach((partition, own) -> all.add(new TableHost.Figures(
                paths.texts(partition),
                own.get(0).target().parent(),
                own.stream().mapToLong(StagedFiles.File::rowCount).sum(),
                own.stream().mapToLong(StagedFiles.File::sizeBytes).sum(),
                own.size())));
        return all;
    }

    @Override
    public void abort() {
        wasTried = true;
        if (!mayBePublished) {
            Publication.discard(
                    table.storage(),
                    files.values().stream().map(StagedFiles.File::staged).toList());
        }
    }
}
