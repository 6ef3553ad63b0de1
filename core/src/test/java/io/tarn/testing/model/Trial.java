package io.tarn.testing.model;

import io.tarn.catalog.Catalog;
import io.tarn.data.Batch;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.internal.table.StoredTable;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Table;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.RandomData;
import io.tarn.testing.RandomPredicates;
import io.tarn.testing.TableFixtures;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A table under test, with a model of each branch and of the snapshots that steps ended at. */
final class Trial {
    final RandomData data;
    final Random random;
    final RandomTable shape;
    final Catalog catalog;
    final Map<String, TableModel> models = new TreeMap<>();
    final Map<Snapshot, TableModel> settled = new HashMap<>();

    /** Going back in history leaves files to orphan removal. Nothing else may. */
    boolean mayHaveOrphans;

    /** The branch that steps act on. */
    private String branch = TableName.MAIN_BRANCH;

    private final Map<String, Table> handles = new HashMap<>();

    Trial(Path warehouse, long seed, List<String> formats) {
        data = formats.contains("orc") ? new RandomData(seed).withoutLastSecondOf1969() : new RandomData(seed);
        random = data.random();
        shape = new RandomTable(seed, data, formats);
        // A tiny heap makes buffers spill, merges go through temporary files, and hash indexes leave the heap.
        MemoryBudget memory = new MemoryBudget(data.oneOf(List.of(1 << 30, 1 << 30, 200_000)), 2);
        catalog = TableFixtures.catalog(warehouse, new ObservedStorage(), memory);
        TableSchema schema =
                catalog.createTable(TableFixtures.NAME, shape.definition()).schema();
        models.put(branch, new TableModel(shape.merging, schema, schema.primaryKey()));
    }

    String branch() {
        return branch;
    }

    void switchTo(String name) {
        branch = name;
    }

    /** Handles are kept, with their caches, until a schema changes. */
    Table table(String name) {
        return handles.computeIfAbsent(name, unused -> catalog.table(TableFixtures.NAME.onBranch(name)));
    }

    Table table() {
        return table(branch);
    }

    void reload() {
        handles.clear();
    }

    RowType columns() {
        return table().schema().columns();
    }

    TableModel model() {
        return models.get(branch);
    }

    Batch batch() {
        return shape.batch(columns());
    }

    Predicate condition() {
        return new RandomPredicates(data, columns(), model().rows(columns())).next();
    }

    /** Notes that the latest snapshot holds what the model does now. */
    void settle() {
        table().latestSnapshot().ifPresent(latest -> settled.putIfAbsent(latest, model().copy()));
    }

    static List<Snapshot> snapshots(Table table) {
        SnapshotStore store = StoredTable.partsOf(table).snapshots();
        return Arrays.stream(store.ids()).mapToObj(store::read).toList();
    }
}
