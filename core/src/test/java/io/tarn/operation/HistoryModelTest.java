package io.tarn.operation;

import static io.tarn.testing.TableFixtures.NAME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import io.tarn.storage.Location;
import io.tarn.table.Commit;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random histories against a plain model: whatever is retained reads its rows, and in the end nothing else is left. */
final class HistoryModelTest extends HistoryFixture {
    private static final String MAIN = TableName.MAIN_BRANCH;

    private final Map<String, Map<Integer, String>> branches = new TreeMap<>();

    /** By snapshot, the model's rows once a step is over. */
    private final Map<Snapshot, Map<Integer, String>> settled = new HashMap<>();

    /** By snapshot, what it read when it was first seen. A lookup table has states in the middle of a step. */
    private final Map<Snapshot, String> seen = new HashMap<>();

    private final List<String> steps = new ArrayList<>();
    private Random random;
    private boolean mayHaveOrphans;

    @ParameterizedTest
    @CsvSource({
        "1, false, bucket, 2", "2, true, bucket, -1", "3, false, deletion-vectors.enabled, true",
        "4, true, deletion-vectors.enabled, true", "5, false, changelog-producer, input",
                "6, true, changelog-producer, lookup",
        "7, true, changelog-producer, full-compaction", "8, false, index-file-in-data-file-dir, true"
    })
    void whatIsRetainedReadsAndNothingElseIsLeft(long seed, boolean rewinds, String key, String value) {
        long actualSeed = seed + Long.getLong("tarn.seed", 0);
        random = new Random(actualSeed);
        catalog()
                .createTable(
                        NAME,
                        TableDefinition.of(
                                        Field.of("p", DataTypes.INT),
                                        Field.of("k", DataTypes.INT),
                                        Field.of("v", DataTypes.STRING))
                                .withPrimaryKey("p", "k")
                                .partitionedBy("p")
                                .withOption(key, value)
                                .withOption("manifest.merge-min-count", "4")
                                .withOption("num-sorted-run.compaction-trigger", "3")
                                .withOption("snapshot.num-retained.min", "1")
                                .withOption("snapshot.num-retained.max", "5"));
        branches.put(MAIN, new TreeMap<>());
        try {
            for (int step = 0; step < 60; step++) {
                step(oneOf(List.copyOf(branches.keySet())), "n" + step, rewinds);
                verify(step % 4 == 3);
            }
            releaseAll();
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("Seed " + actualSeed + ": " + steps, e);
        }
    }

    private void step(String branch, String name, boolean rewinds) {
        Table table = branch(branch);
        History history = History.of(table);
        Map<Integer, String> rows = branches.get(branch);
        List<Snapshot> kept =
                snapshots(table).stream().filter(settled::containsKey).toList();
        List<Tag> tags = history.tags();
        int choice = kept.isEmpty() ? 0 : random.nextInt(rewinds ? 17 : 14);
        steps.add(branch + ":" + choice);
        switch (choice) {
            case 5 -> table.planCompaction().run();
            case 6 -> history.createTag(name, oneOf(kept).id(), null);
            case 7 -> pick(tags, tag -> history.deleteTag(tag.name()));
            case 8 ->
                pick(tags, tag -> history.replaceTag(tag.name(), oneOf(kept).id(), null));
            case 9 ->
                pick(tags, tag -> {
                    history.createBranch(name, tag.name());
                    branches.put(name, new TreeMap<>(settled.get(tag.snapshot())));
                });
            case 10 -> expireAll(table);
            case 11 ->
                assertThat(removeOrphans(table).isEmpty() || mayHaveOrphans).isTrue();
            case 12 -> Upkeep.of(table).compactManifests();
            case 13 -> history.createTag(name);
            case 14 -> rewound(branch, history.rollbackTo(oneOf(kept).id()));
            case 15 -> pick(tags, tag -> rewound(branch, history.rollbackToTag(tag.name())));
            case 16 -> {
                if (!branch.equals(MAIN)) {
                    // The two may have moved a tag of one name apart, which a fast-forward refuses.
                    history().tags().stream()
                            .filter(own ->
                                    tags.stream().anyMatch(tag -> tag.name().equals(own.name())))
                            .forEach(own -> history().deleteTag(own.name()));
                    rewound(MAIN, history().fastForward(branch));
                }
            }
            default -> write(table, rows, name, choice == 4);
        }
        table.latestSnapshot().ifPresent(latest -> settled.putIfAbsent(latest, new TreeMap<>(branches.get(branch))));
    }

    private void write(Table table, Map<Integer, String> rows, String value, boolean overwrites) {
        BatchBuilder batch = new BatchBuilder(table.schema().columns());
        if (overwrites) {
            rows.clear();
        }
        for (int count = 1 + random.nextInt(4); count > 0; count--) {
            int key = random.nextInt(10);
            boolean deletes = !overwrites && random.nextInt(5) == 0;
            batch.addRow(deletes ? RowKind.DELETE : RowKind.INSERT, List.of(key % 2, key, value));
            rows.compute(key, (k, old) -> deletes ? null : value);
        }
        Commit commit = table.newCommit().add(TableFixtures.prepare(table, batch.build()));
        (overwrites ? commit.overwriteAll() : commit).commit();
    }

    private void rewound(String branch, Snapshot latest) {
        branches.put(branch, new TreeMap<>(settled.get(latest)));
        mayHaveOrphans = true;
    }

    private void verify(boolean readsAll) {
        branches.forEach((branch, rows) -> {
            Table table = branch(branch);
            Scan scan = table.newScan().select("k", "v");
            assertThat(text(scan)).as(branch).isEqualTo(spell(rows));
            if (!readsAll) {
                return;
            }
            for (Tag tag : History.of(table).tags()) {
                assertThat(text(scan.atTag(tag.name()))).as(tag.name()).isEqualTo(spell(settled.get(tag.snapshot())));
            }
            List<Snapshot> snapshots = snapshots(table);
            for (Snapshot snapshot : snapshots) {
                String read = text(scan.atSnapshot(snapshot.id()));
                assertThat(read)
                        .isEqualTo(
                                settled.containsKey(snapshot)
                                        ? spell(settled.get(snapshot))
                                        : seen.computeIfAbsent(snapshot, s -> read));
                // The oldest may come from a tag, which keeps no changelog.
                assertThat(files())
                        .containsAll(filesOf(
                                table,
                                snapshot,
                                snapshot.id() > snapshots.get(0).id()));
            }
        });
    }

    private void releaseAll() {
        history().branches().forEach(history()::deleteBranch);
        branches.keySet().retainAll(Set.of(MAIN));
        history().tags().forEach(tag -> history().deleteTag(tag.name()));
        write(table(), branches.get(MAIN), "last", false);
        expireAll(table());
        if (mayHaveOrphans) {
            removeOrphans(table());
        }
        verify(true);
        assertThat(files())
                .filteredOn(file -> !file.matches("(schema|snapshot)/.*"))
                .containsExactlyInAnyOrderElementsOf(
                        filesOf(table(), table().latestSnapshot().orElseThrow(), true));
    }

    private Set<String> filesOf(Table table, Snapshot snapshot, boolean withChangelog) {
        TableStore store = StoredTable.partsOf(table);
        LiveFiles live = new LiveFiles(store, snapshot);
        List<Location> files = new ArrayList<>();
        List<Snapshot.ManifestList> lists = new ArrayList<>(List.of(snapshot.base(), snapshot.delta()));
        if (withChangelog && snapshot.changelog() != null) {
            lists.add(snapshot.changelog());
            store.manifests()
                    .readList(snapshot.changelog())
                    .forEach(manifest ->
                            store.manifests().read(manifest).forEach(entry -> files.add(store.locate(entry))));
        }
        for (Snapshot.ManifestList list : lists) {
            files.add(store.manifests().location(list.fileName()));
            store.manifests()
                    .readList(list)
                    .forEach(manifest -> files.add(store.manifests().location(manifest.name())));
        }
        Optional.ofNullable(snapshot.indexManifest())
                .ifPresent(name -> files.add(store.manifests().location(name)));
        live.all().forEach(entry -> files.add(store.locate(entry)));
        live.indexFiles().forEach(entry -> files.add(store.paths().indexFile(entry)));
        return files.stream()
                .map(file -> directory().relativize(Path.of(file.path())).toString())
                .collect(Collectors.toSet());
    }

    private static List<Snapshot> snapshots(Table table) {
        return Arrays.stream(snapshotIds(table))
                .mapToObj(StoredTable.partsOf(table).snapshots()::read)
                .toList();
    }

    private static String spell(Map<Integer, String> rows) {
        return rows.entrySet().stream().map(String::valueOf).collect(Collectors.joining(" "));
    }

    private <T> void pick(List<T> items, Consumer<T> action) {
        if (!items.isEmpty()) {
            action.accept(oneOf(items));
        }
    }

    private <T> T oneOf(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
