package io.tarn.internal.check;

import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.merge.BucketReader;
import io.tarn.internal.merge.Retractions;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.storage.Location;
import io.tarn.types.RowType;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks the snapshots and tags of some branches of a table, and every file that they name. It changes nothing. */
public final class TableCheck {
    static final String TAG = "Tag ";

    private final Findings findings = new Findings();
    private final Map<Location, NamedFile> named = new LinkedHashMap<>();
    private final List<TableStore> branches;
    private int snapshotCount;

    /** Checks the metadata, which tells what {@link #checkFiles} will read. */
    public TableCheck(List<TableStore> branches) {
        this.branches = branches;
        branches.forEach(this::checkHistory);
    }

    public int snapshotCount() {
        return snapshotCount;
    }

    public List<ManifestEntry> files() {
        return named.values().stream().map(NamedFile::entry).toList();
    }

    public List<String> faults() {
        return findings.faults();
    }

    private void checkHistory(TableStore store) {
        HistoryCheck history = new HistoryCheck(store, findings, named);
        SnapshotStore snapshots = store.snapshots();
        long[] ids = snapshots.ids();
        for (int i = 0; i < ids.length; i++) {
            long id = ids[i];
            long expected = i == 0 ? id : ids[i - 1] + 1;
            String place = "Snapshot " + id + " of " + store.name();
            BooleanSupplier isRetained = () -> store.storage().fileExists(snapshots.location(id));
            if (!findings.attempt(
                    isRetained,
                    () -> Findings.require(
                            id == expected, place, () -> "snapshot " + expected + " before it is missing"))) {
                history.end();
            }
            history.checkNext(place, () -> snapshots.read(id), isRetained);
            snapshotCount++;
        }
        history.end();
        findings.attempt(
                () -> true,
                () -> store.tags().list().forEach(tag -> {
                    history.checkNext(
                            TAG + tag.name() + " of " + store.name(),
                            tag::snapshot,
                            () -> store.tags().find(tag.name()).isPresent());
                    history.end();
                    snapshotCount++;
                }));
    }

    /** Reads the files on all cores, and then checks that no key of a latest snapshot is stored where it is read twice. */
    public void checkFiles(LongConsumer progress) {
        Map<Object, List<NamedFile>> byIndex = new LinkedHashMap<>();
        named.forEach((location, file) -> byIndex.computeIfAbsent(
                        file.hashIndex() == null ? location : file.hashIndex(), index -> new ArrayList<>())
                .add(file));
        branches.get(0).runTasks(List.copyOf(byIndex.values()), files -> checkFiles(files, progress));
        // These read the same files again, and would only repeat their faults.
        if (faults().isEmpty()) {
            branches.forEach(store -> findings.attempt(() -> true, () -> checkUniqueKeys(store)));
        }
    }

    private void checkFiles(List<NamedFile> files, LongConsumer progress) {
        NamedFile first = files.get(0);
        findings.attempt(first.isRetained(), () -> {
            int[] hashes = sortedHashes(
                    first.store(), Stream.ofNullable(first.hashIndex()).toList());
            files.forEach(file -> findings.attempt(file.isRetained(), () -> new FileCheck(file, hashes).run(progress)));
        });
    }

    private static void checkUniqueKeys(TableStore store) {
        LiveFiles live = LiveFiles.latest(store);
        IndexEntry.hashIndexesByPartition(live.indexFiles()).forEach((partition, files) -> {
            int[] hashes = sortedHashes(store, files);
            Findings.require(
                    IntStream.range(1, hashes.length).allMatch(i -> hashes[i] != hashes[i - 1]),
                    (store.name() + " " + store.paths().describe(partition)).strip(),
                    () -> "its hash index has a key in two buckets");
        });
        if (ChangeOptions.hasUniqueKeysAboveLevelZero(store.schema())) {
            Function<BucketId, DeletionVectors> deletions = DeletionVectors.of(store, live);
            LiveFiles.byBucket(live.all().stream()
                            .filter(entry -> entry.file().level() > 0)
                            .toList())
                    .forEach((bucket, files) -> {
                        BucketReader reader = new BucketReader(
                                new StoredRows(store, deletions.apply(bucket)),
                                RowType.of(),
                                Filter.ALL,
                                Retractions.DROP);
                        Findings.require(
                                reader.readUnmerged(files).countRows()
                                        == reader.read(files).countRows(),
                                store.paths().bucketDirectory(bucket),
                                () -> "a key is live in two of its files");
                    });
        }
    }

    private static int[] sortedHashes(TableStore store, Collection<IndexEntry> files) {
        IntBuffer hashes = IntBuffer.allocate(
                Math.toIntExact(files.stream().mapToLong(IndexEntry::rowCount).sum()));
        for (IndexEntry file : files) {
            Location location = store.paths().indexFile(file);
            byte[] bytes = store.storage().read(location);
            Findings.require(
                    bytes.length == file.rowCount() * Integer.BYTES,
                    location,
                    () -> "it should hold " + file.rowCount() + " hashes");
            hashes.put(ByteBuffer.wrap(bytes).asIntBuffer());
        }
        Arrays.sort(hashes.array());
        return hashes.array();
    }
}
