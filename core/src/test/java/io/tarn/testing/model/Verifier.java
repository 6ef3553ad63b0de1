package io.tarn.testing.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.RowKind;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.ManifestFile;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.operation.Check;
import io.tarn.operation.History;
import io.tarn.operation.ProgressListener;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.table.KeyLookup;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.table.Table;
import io.tarn.testing.Changelogs;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Compares a trial's table with its models. */
final class Verifier {
    private final Trial trial;

    /** By snapshot, what it read when it was first seen. The model knows no states in the middle of a step. */
    private final Map<Snapshot, List<Object>> seen = new HashMap<>();

    Verifier(Trial trial) {
        this.trial = trial;
    }

    /** The current branch: whole, filtered, and by key. */
    void verifyLatest() {
        Table table = trial.table();
        RowType columns = trial.columns();
        assertSame("rows", sorted(table.newScan()), Rows.sorted(trial.model().rows(columns)));
        table.latestSnapshot()
                .ifPresent(latest -> assertThat(latest.totalRecordCount())
                        .isEqualTo(ManifestEntry.rowCount(TableFixtures.liveFiles(table))));
        verifyFiltered(trial.condition());
        List<Object> row = trial.shape.row(columns);
        verifyFiltered(Predicate.and(Stream.of("k1", "k2")
                .map(key -> Predicate.equal(key, row.get(columns.indexOf(key))))
                .toArray(Predicate[]::new)));
        if (table.schema().hasPrimaryKey() && trial.random.nextInt(3) == 0) {
            verifyLookups();
        }
    }

    /** The model filters every row, so this compares pruning with none. */
    private void verifyFiltered(Predicate condition) {
        List<String> names = new ArrayList<>(trial.columns().names());
        Collections.shuffle(names, trial.random);
        Scan scan =
                trial.table().newScan().filter(condition).select(names.subList(0, trial.random.nextInt(names.size())));
        List<Split> splits = scan.plan().stream()
                .map(split -> TableFixtures.shipped(split, Split.class))
                .toList();
        assertSame(
                scan.outputType().names() + " where " + condition,
                Rows.sorted(Rows.readAll(BatchReader.concat(splits, scan::read))),
                Rows.sorted(trial.model().select(trial.columns(), scan.outputType(), condition)));
    }

    private void verifyLookups() {
        RowType columns = trial.columns();
        List<List<Object>> probes =
                Stream.generate(() -> trial.shape.row(columns)).limit(12).toList();
        try (KeyLookup lookup = trial.table().newLookup()) {
            Batch keys = Rows.batch(columns, probes)
                    .select(columns.indexesOf(lookup.keyType().names()));
            assertThat(Rows.comparable(lookup.getAll(keys).rows().rows()))
                    .as("lookups")
                    .isEqualTo(Rows.comparable(probes.stream()
                            .flatMap(probe -> trial.model().find(columns, probe).stream())
                            .toList()));
        }
    }

    /** Every branch, tag and snapshot, through handles that have nothing cached. */
    void verifyRetained() {
        trial.reload();
        trial.models.forEach((branch, model) -> {
            Table table = trial.table(branch);
            assertSame(
                    "branch " + branch,
                    sorted(table.newScan()),
                    Rows.sorted(model.rows(table.schema().columns())));
            History.of(table)
                    .tags()
                    .forEach(tag -> verifyPast(
                            branch + " tag " + tag.name(), table.newScan().atTag(tag.name()), tag.snapshot()));
            Trial.snapshots(table)
                    .forEach(snapshot -> verifyPast(
                            branch + " snapshot " + snapshot.id(),
                            table.newScan().atSnapshot(snapshot.id()),
                            snapshot));
        });
        assertThat(Check.run(trial.table(TableName.MAIN_BRANCH), ProgressListener.NONE)
                        .faults())
                .isEmpty();
    }

    private void verifyPast(String what, Scan scan, Snapshot snapshot) {
        List<Object> read = sorted(scan);
        TableModel model = trial.settled.get(snapshot);
        assertSame(
                what,
                read,
                model == null
                        ? seen.computeIfAbsent(snapshot, unused -> read)
                        : Rows.sorted(model.rows(scan.outputType())));
    }

    /** Runs some changes, whose changelog must turn the rows before them into the rows after. */
    void verifyChangelogOf(Runnable changes) {
        trial.table().planCompaction().run();
        TableSchema schema = trial.table().schema();
        RowType columns = schema.columns();
        ChangeOptions.Producer producer = ChangeOptions.producer(schema);
        // The partitions of a key that moves are logged in no particular order.
        List<String> identity = Stream.concat(schema.primaryKey().stream(), schema.partitionKeys().stream())
                .distinct()
                .toList();
        TableModel replayed = new TableModel(
                producer == ChangeOptions.Producer.INPUT ? trial.shape.merging : Merging.DEDUPLICATE, schema, identity);
        trial.model().rows(columns).forEach(row -> replayed.apply(RowKind.INSERT, columns, row));
        long start = Changelogs.latestId(trial.table());
        changes.run();
        trial.table().planCompaction().run();
        if (producer == ChangeOptions.Producer.NONE
                || Trial.snapshots(trial.table()).stream().allMatch(snapshot -> snapshot.id() > start + 1)) {
            return;
        }
        List<List<Object>> changelog = Changelogs.after(trial.table(), start);
        if (trial.shape.mode == BucketMode.CROSS_PARTITION
                && trial.shape.merging == Merging.DEDUPLICATE
                && producer != ChangeOptions.Producer.INPUT) {
            // A key may come back to another bucket of its partition, and buckets are logged in no particular order.
            List<List<Object>> added = new ArrayList<>(replayed.rows(columns));
            List<List<Object>> accounted = new ArrayList<>(trial.model().rows(columns));
            changelog.forEach(change -> (RowKind.retracts(((RowKind) change.get(0)).code()) ? accounted : added)
                    .add(change.subList(1, change.size())));
            assertSame("balance of the changelog", Rows.sorted(added), Rows.sorted(accounted));
            return;
        }
        for (List<Object> change : changelog) {
            RowKind kind = (RowKind) change.get(0);
            List<Object> row = change.subList(1, change.size());
            if (producer != ChangeOptions.Producer.INPUT) {
                // Each retraction must name exactly the row that is there, and each addition must find none.
                assertThat(replayed.find(columns, row).map(Rows::comparableValue))
                        .as("before %s", change)
                        .isEqualTo(
                                Optional.of(Rows.comparableValue(row)).filter(unused -> RowKind.retracts(kind.code())));
            }
            replayed.apply(kind, columns, row);
        }
        assertSame(
                "replayed changelog",
                Rows.sorted(replayed.rows(columns)),
                Rows.sorted(trial.model().rows(columns)));
    }

    /** Once all history is released, the table's folder must hold its latest snapshot's files and no others. */
    void verifyNothingElseIsLeft() {
        Table table = trial.table();
        TableStore store = StoredTable.partsOf(table);
        List<Location> files = new ArrayList<>();
        table.latestSnapshot().ifPresent(snapshot -> {
            Stream.of(snapshot.base(), snapshot.delta(), snapshot.changelog())
                    .filter(Objects::nonNull)
                    // A snapshot that came back from a tag has no changelog.
                    .filter(list -> !list.equals(snapshot.changelog())
                            || !trial.mayHaveOrphans
                            || store.storage().exists(store.manifests().location(list.fileName())))
                    .forEach(list -> {
                        files.add(store.manifests().location(list.fileName()));
                        for (ManifestFile manifest : store.manifests().readList(list)) {
                            files.add(store.manifests().location(manifest.name()));
                            if (list.equals(snapshot.changelog())) {
                                store.manifests().read(manifest).forEach(entry -> files.add(store.locate(entry)));
                            }
                        }
                    });
            Optional.ofNullable(snapshot.indexManifest())
                    .ifPresent(name -> files.add(store.manifests().location(name)));
            LiveFiles live = new LiveFiles(store, snapshot);
            live.all().forEach(entry -> files.add(store.locate(entry)));
            live.indexFiles().forEach(entry -> files.add(store.paths().indexFile(entry)));
        });
        Path root = Path.of(table.location().path());
        assertThat(TableFixtures.filesIn(root))
                .filteredOn(file -> !file.matches("(schema|snapshot)/.*"))
                .hasSameElementsAs(files.stream()
                        .map(file -> root.relativize(Path.of(file.path())).toString())
                        .toList());
    }

    private static List<Object> sorted(Scan scan) {
        return Rows.sorted(Rows.readAll(scan.read()));
    }

    /** Shows a few rows that differ, rather than the table. */
    private static void assertSame(String what, List<Object> read, List<Object> expected) {
        assertThat(read)
                .withFailMessage(() -> "%s: %d rows for %d, with %s and without %s"
                        .formatted(
                                what,
                                read.size(),
                                expected.size(),
                                someBeyond(read, expected),
                                someBeyond(expected, read)))
                .isEqualTo(expected);
    }

    private static List<Object> someBeyond(List<Object> rows, List<Object> others) {
        Set<Object> known = new HashSet<>(others);
        return rows.stream().filter(row -> !known.contains(row)).limit(2).toList();
    }
}
