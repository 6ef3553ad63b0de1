package io.tarn.internal.edit;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.commit.Amendment;
import io.tarn.internal.compaction.Hold;
import io.tarn.internal.compaction.PendingCompaction;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.options.Option;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.predicate.Predicate;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Commit;
import io.tarn.table.RowChange;
import io.tarn.table.RowChangeWriter;
import io.tarn.table.TableEditor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Runs row-level changes on the caller's machine. */
public final class StoredTableEditor implements TableEditor {
    private static final Option<Boolean> FORCE_CHANGELOG = Option.flag(
            "delete.force-produce-changelog",
            false,
            "Whether deleting whole partitions of a primary-key table writes -D rows even without a changelog producer.");

    public static final List<Option<?>> OPTIONS = List.of(FORCE_CHANGELOG);

    private static final int MAX_ATTEMPTS = 10;
    private static final long MAX_BACKOFF_NANOS = 2_000_000_000L;

    private final TableStore store;
    private final Function<Amendment, Commit> commits;

    public StoredTableEditor(TableStore store, Function<Amendment, Commit> commits) {
        this.store = store;
        this.commits = commits;
    }

    @Override
    public RowChange.Result delete(Predicate rows) {
        Filter filter = Filter.bind(rows, store.schema().columns());
        if (dropsPartitions() && filter.beyond(store.schema().partitionKeys()).matchesAll()) {
            return drop(rows, RowChange.Operation.DELETE.name());
        }
        return change(
                RowChange.Operation.DELETE,
                (change, writer) -> change.scan()
                        .select(change.columnsToDelete())
                        .filter(rows)
                        .read()
                        .drainTo(writer::delete));
    }

    @Override
    public RowChange.Result update(Map<String, ?> values, Predicate rows) {
        List<String> assigned = List.copyOf(values.keySet());
        Batch constants = new BatchBuilder(store.schema().columns().select(assigned))
                .addRow(RowKind.INSERT, assigned.stream().map(values::get).toList())
                .build();
        return change(
                RowChange.Operation.UPDATE,
                (change, writer) -> change.scan()
                        .select(change.columnsToUpdate(assigned))
                        .filter(rows)
                        .read()
                        .drainTo(batch -> writer.update(
                                batch, constants.take(new int[batch.rowCount()], 0, batch.rowCount(), null))));
    }

    @Override
    public RowChange.Result truncate(Predicate partitions) {
        return drop(partitions, "TRUNCATE");
    }

    private RowChange.Result drop(Predicate partitions, String operation) {
        boolean counts = !store.schema().hasPrimaryKey();
        AtomicLong rows = new AtomicLong();
        Amendment counting = (live, written) -> {
            rows.set(
                    counts && written.isPresent() ? liveRows(live, written.get().entries()) : 0);
            return written;
        };
        Optional<Snapshot> snapshot = commits.apply(counting.recordedAs(operation))
                .overwrite(partitions)
                .commit();
        return new RowChange.Result(
                snapshot, counts || snapshot.isEmpty() ? OptionalLong.of(rows.get()) : OptionalLong.empty(), 0, 0);
    }

    private long liveRows(LiveFiles live, List<ManifestEntry> files) {
        return ManifestEntry.rowCount(files)
                - DeletionVectors.countDeleted(store, DeletionVectors.of(store, live), files);
    }

    @Override
    public boolean dropsPartitions() {
        return !store.schema().hasPrimaryKey()
                || (ChangeOptions.producer(store.schema()) == ChangeOptions.Producer.NONE
                        && !FORCE_CHANGELOG.get(store.options()));
    }

    @Override
    public Batch partitions() {
        return BinaryRow.toBatch(
                store.schema().partitionType(),
                LiveFiles.latest(store).all().stream()
                        .map(ManifestEntry::partition)
                        .distinct()
                        .toList());
    }

    @Override
    public RowChange.Result change(RowChange.Operation operation, BiConsumer<RowChange, RowChangeWriter> work) {
        for (int attempt = 1; ; attempt++) {
            long start = System.nanoTime();
            PendingEdit change = begin(operation);
            try (change) {
                change.holdFiles();
                try (RowChangeWriter writer = change.newWriter()) {
                    work.accept(change, writer);
                    change.add(writer.prepareCommit());
                }
                return change.commit();
            } catch (TarnException e) {
                if (!change.hasConflict() || attempt == MAX_ATTEMPTS) {
                    throw e;
                }
            }
            // Rivals take about as long as this change, so waiting some multiple of that lets one finish.
            long limit = Math.min(MAX_BACKOFF_NANOS, (System.nanoTime() - start) << (attempt - 1));
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(limit + 1));
        }
    }

    @Override
    public PendingEdit begin(RowChange.Operation operation) {
        // Pending rows are committed, so the change must start from them.
        PendingCompaction.place(store, Filter.ALL);
        Hold hold = new Hold(store);
        if (!store.schema().hasPrimaryKey()) {
            hold.takeBriefly();
        }
        return new PendingEdit(
                store, commits, operation, store.snapshots().latest().orElse(null), hold);
    }

    @Override
    public Runnable takeOverHold(String name) {
        Hold hold = new Hold(store, name);
        PendingEdit.keep(store, hold);
        return hold::close;
    }

    @Override
    public PendingEdit resume(RowChange.Operation operation, long snapshotId) {
        return new PendingEdit(
                store,
                commits,
                operation,
                snapshotId == 0 ? null : store.snapshots().read(snapshotId),
                new Hold(store));
    }
}
