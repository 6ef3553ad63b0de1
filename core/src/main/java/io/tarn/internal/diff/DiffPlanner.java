package io.tarn.internal.diff;

import static java.util.Objects.requireNonNull;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.evolution.Transition;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.Sections;
import io.tarn.internal.scan.DataSplit;
import io.tarn.internal.scan.Visibility;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.Partitions;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Split;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files in which two snapshots can differ, and groups those that must be compared with each other. */
public final class DiffPlanner {
    private final TableStore store;
    private final TableSchema schema;
    private final Visibility visibility;

    /** Both sides are read with the store's columns. */
    public DiffPlanner(TableStore store, Visibility visibility) {
        this.store = store;
        this.schema = store.schema();
        this.visibility = visibility;
    }

    /** Files that decide their keys without any other: one file, or a section that is merged. */
    private record Unit(List<ManifestEntry> files, DeletionVectors deletions) {
        /** Levels order the files of a merge, and mean nothing to a file alone. */
        Object identity() {
            Map<String, Integer> levels = new HashMap<>();
            files.forEach(entry -> levels.put(
                    entry.file().name(), files.size() == 1 ? 0 : entry.file().level()));
            return List.of(files.get(0).bucketId(), levels);
        }
    }

    private record Group(List<Unit> before, List<Unit> after) {
        Group() {
            this(new ArrayList<>(), new ArrayList<>());
        }
    }

    /** A side without a snapshot is empty. */
    public List<Split> plan(@Nullable Snapshot from, @Nullable Snapshot to, Filter filter) {
        Map<Object, Unit> before = units(from, filter);
        Map<Object, Unit> after = units(to, filter);
        for (Object identity : List.copyOf(before.keySet())) {
            Unit twin = after.get(identity);
            if (twin != null && deleteSameRows(requireNonNull(before.get(identity)), twin)) {
                before.remove(identity);
                after.remove(identity);
            }
        }
        checkShowable(from, before.values());
        checkShowable(to, after.values());
        Map<Object, Group> groups = new LinkedHashMap<>();
        before.values()
                .forEach(unit -> groupOf(scopeOfKeys(unit), groups).before().add(unit));
        after.values()
                .forEach(unit -> groupOf(scopeOfKeys(unit), groups).after().add(unit));
        return groups.values().stream()
                .flatMap(group -> byBucketIfKeysStay(group).stream())
                .<Split>map(group -> new DiffSplit(side(group.before()), side(group.after())))
                .toList();
    }

    private void checkShowable(@Nullable Snapshot snapshot, Collection<Unit> units) {
        if (snapshot != null) {
            Transition.checkShowable(
                    store,
                    snapshot,
                    () -> units.stream().flatMap(unit -> unit.files().stream()).toList());
        }
    }

    /** Every row of some splits, as a delete. */
    public static Split removalOf(List<DataSplit> rows) {
        return new DiffSplit(rows, List.of());
    }

    private Map<Object, Unit> units(@Nullable Snapshot snapshot, Filter filter) {
        LiveFiles live = new LiveFiles(store, snapshot);
        Function<BucketId, DeletionVectors> deletions = DeletionVectors.of(store, live);
        Map<Object, Unit> units = new LinkedHashMap<>();
        LiveFiles.byBucket(visibility.among(live.matching(filter.on(schema.partitionKeys()))))
                .forEach((bucket, files) -> {
                    List<List<ManifestEntry>> parts = visibility.needsMerge(schema)
                            ? Sections.of(schema.keyType(), files)
                            : files.stream().map(List::of).toList();
                    for (List<ManifestEntry> part : parts) {
                        Unit unit = new Unit(part, deletions.apply(bucket));
                        units.put(unit.identity(), unit);
                    }
                });
        return units;
    }

    /** An index file is rewritten for a whole bucket, so a vector in another place may still be the same. */
    private boolean deleteSameRows(Unit a, Unit b) {
        return a.deletions().restrictedTo(a.files()).isSameAs(b.deletions().restrictedTo(a.files()))
                || a.files().stream()
                        .map(entry -> entry.file().name())
                        .allMatch(name -> a.deletions()
                                .read(store, name)
                                .equals(b.deletions().read(store, name)));
    }

    /** The partition, or what the primary key fixes of it if keys move between partitions. */
    private Object scopeOfKeys(Unit unit) {
        BinaryRow partition = unit.files().get(0).partition();
        if (!schema.hasPrimaryKey() || BucketMode.of(schema) != BucketMode.CROSS_PARTITION) {
            return partition;
        }
        return Partitions.fixedByKey(schema, partition);
    }

    /** A key stays in its bucket as long as the bucket count is fixed and the same. */
    private Collection<Group> byBucketIfKeysStay(Group group) {
        Set<Integer> counts = Stream.concat(group.before().stream(), group.after().stream())
                .flatMap(unit -> unit.files().stream())
                .map(ManifestEntry::totalBuckets)
                .collect(Collectors.toSet());
        if (counts.size() > 1 || BucketMode.of(schema) != BucketMode.FIXED) {
            return List.of(group);
        }
        Map<Object, Group> buckets = new LinkedHashMap<>();
        group.before()
                .forEach(unit ->
                        groupOf(unit.files().get(0).bucket(), buckets).before().add(unit));
        group.after()
                .forEach(unit ->
                        groupOf(unit.files().get(0).bucket(), buckets).after().add(unit));
        return buckets.values();
    }

    private static Group groupOf(Object key, Map<Object, Group> groups) {
        return groups.computeIfAbsent(key, absent -> new Group());
    }

    /** One split for each bucket. */
    private static List<DataSplit> side(List<Unit> units) {
        Map<BucketId, DeletionVectors> deletions = new HashMap<>();
        List<ManifestEntry> files = new ArrayList<>();
        for (Unit unit : units) {
            deletions.put(unit.files().get(0).bucketId(), unit.deletions());
            files.addAll(unit.files());
        }
        List<DataSplit> splits = new ArrayList<>();
        LiveFiles.byBucket(files)
                .forEach((bucket, part) -> splits.add(new DataSplit(
                        part, requireNonNull(deletions.get(bucket)).restrictedTo(part), DataSplit.Reading.MERGED)));
        return splits;
    }
}
