package io.tarn.internal.check;

import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.ManifestFile;
import io.tarn.internal.merge.Sections;
import io.tarn.internal.merge.SortedRun;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.store.FileIdentity;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.ManifestReplay;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Checks consecutive snapshots. Each is compared with the one before, so a long history costs no more than its changes. */
final class HistoryCheck {
    private final TableStore store;
    private final Findings findings;
    private final Map<Location, NamedFile> named;
    private final Map<String, Long> fingerprints = new HashMap<>();
    private final Set<String> checkedIndexFiles = new HashSet<>();
    private final Map<BucketId, Map<FileIdentity, ManifestEntry>> live = new HashMap<>();
    private Map<BucketId, IndexEntry> hashIndexes = Map.of();
    private BooleanSupplier isPreviousRetained = () -> true;
    private boolean followsPrevious;
    private long liveFingerprint;
    private long liveRows;

    /** Adds the files that the snapshots name to {@code named}. */
    HistoryCheck(TableStore store, Findings findings, Map<Location, NamedFile> named) {
        this.store = store;
        this.findings = findings;
        this.named = named;
    }

    void checkNext(String place, Supplier<Snapshot> read, BooleanSupplier isRetained) {
        followsPrevious = findings.attempt(isRetained, () -> check(place, read.get(), isRetained));
        isPreviousRetained = isRetained;
    }

    /** Ends the sequence, so that the next snapshot is checked by itself. */
    void end() {
        live.values().forEach(files -> files.values().forEach(this::leave));
        live.clear();
        followsPrevious = false;
        liveFingerprint = 0;
        liveRows = 0;
    }

    private void check(String place, Snapshot snapshot, BooleanSupplier isRetained) {
        store.schemas().read(snapshot.schemaId());
        List<ManifestFile> base = store.manifests().readList(snapshot.base());
        Set<BucketId> touched = new HashSet<>();
        if (followsPrevious) {
            long fingerprint = base.stream().mapToLong(this::fingerprint).sum();
            Findings.require(
                    fingerprint == liveFingerprint,
                    place,
                    () -> "its base manifests differ from the snapshot before it");
        } else {
            end();
            ManifestReplay.net(base.stream().map(store.manifests()::read).toList())
                    .forEach(entry -> apply(place, entry, touched));
        }
        List<List<ManifestEntry>> delta = store.manifests().readList(snapshot.delta()).stream()
                .map(store.manifests()::read)
                .toList();
        ManifestReplay.net(delta).forEach(entry -> apply(place, entry, touched));
        Findings.require(
                liveRows == snapshot.totalRecordCount() || snapshot.totalRecordCount() == 0,
                place,
                () -> "it records " + snapshot.totalRecordCount() + " rows, and its files have " + liveRows);
        checkIndex(place, new LiveFiles(store, snapshot), touched);
        touched.forEach(bucket -> checkLevels(place, bucket));
        Snapshot.ManifestList changelog = snapshot.changelog();
        if (changelog != null && !place.startsWith(TableCheck.TAG) && !lostChangelogAsTag(snapshot, changelog)) {
            for (ManifestFile manifest : store.manifests().readList(changelog)) {
                store.manifests()
                        .read(manifest)
                        .forEach(entry ->
                                named.put(store.locate(entry), new NamedFile(store, entry, true, null, isRetained)));
            }
        }
    }

    /** A tag keeps no changelog, and a new branch or a rollback may have made it the oldest snapshot. */
    private boolean lostChangelogAsTag(Snapshot snapshot, Snapshot.ManifestList changelog) {
        return !followsPrevious
                && !store.storage().exists(store.manifests().location(changelog.fileName()))
                && store.snapshots().find(snapshot.id() - 1).isEmpty();
    }

    private void apply(String place, ManifestEntry entry, Set<BucketId> touched) {
        Map<FileIdentity, ManifestEntry> files = live.computeIfAbsent(entry.bucketId(), bucket -> new HashMap<>());
        String name = entry.file().name();
        if (entry.kind() == ManifestEntry.Kind.ADD) {
            Findings.require(
                    files.put(FileIdentity.of(entry), entry) == null, place, () -> "it adds " + name + " twice");
            liveRows += entry.file().rowCount();
        } else {
            Findings.require(
                    files.remove(FileIdentity.of(entry)) != null,
                    place,
                    () -> "it deletes " + name + ", which is not live");
            liveRows -= entry.file().rowCount();
            // A file that the first snapshot deletes belongs to no retained one.
            if (followsPrevious) {
                leave(entry);
            }
        }
        liveFingerprint += fingerprint(entry);
        touched.add(entry.bucketId());
    }

    private void leave(ManifestEntry entry) {
        named.put(
                store.locate(entry),
                new NamedFile(store, entry, false, hashIndexes.get(entry.bucketId()), isPreviousRetained));
    }

    private long fingerprint(ManifestFile manifest) {
        return fingerprints.computeIfAbsent(
                manifest.name(),
                name -> store.manifests().read(manifest).stream()
                        .mapToLong(HistoryCheck::fingerprint)
                        .sum());
    }

    /** Sums to the same number over any entries that leave the same files live. */
    private static long fingerprint(ManifestEntry entry) {
        long mixed = new SplittableRandom(FileIdentity.of(entry).hashCode()).nextLong();
        return entry.kind() == ManifestEntry.Kind.ADD ? mixed : -mixed;
    }

    private List<ManifestEntry> filesOf(BucketId bucket) {
        return List.copyOf(live.getOrDefault(bucket, Map.of()).values());
    }

    private void checkLevels(String place, BucketId bucket) {
        if (!store.schema().hasPrimaryKey()) {
            return;
        }
        for (SortedRun run : SortedRun.of(filesOf(bucket))) {
            Findings.require(
                    Sections.of(store.schema().keyType(), run.files()).size()
                            == run.files().size(),
                    place,
                    () -> "files of level " + run.level() + " overlap in "
                            + store.paths().bucketDirectory(bucket));
        }
    }

    private void checkIndex(String place, LiveFiles snapshot, Set<BucketId> touched) {
        hashIndexes = new HashMap<>();
        for (IndexEntry file : snapshot.indexFiles()) {
            if (file.type().equals(IndexEntry.HASH)) {
                hashIndexes.put(file.bucketId(), file);
            } else if (file.vectorRanges() != null && checkedIndexFiles.add(file.fileName())) {
                checkVectors(file, file.vectorRanges());
            }
        }
        if (BucketMode.of(store.schema()) == BucketMode.DYNAMIC) {
            for (BucketId bucket : touched) {
                Findings.require(
                        hashIndexes.containsKey(bucket) || filesOf(bucket).isEmpty(),
                        place,
                        () -> "it has no hash index for " + store.paths().bucketDirectory(bucket));
            }
        }
    }

    private void checkVectors(IndexEntry file, List<IndexEntry.VectorRange> ranges) {
        Map<String, Long> rowCounts = new HashMap<>();
        filesOf(file.bucketId())
                .forEach(
                        entry -> rowCounts.put(entry.file().name(), entry.file().rowCount()));
        DeletionVectors vectors = new DeletionVectors(List.of(file));
        for (IndexEntry.VectorRange range : ranges) {
            var deleted = vectors.read(store, range.dataFileName());
            long rowCount = rowCounts.getOrDefault(range.dataFileName(), Long.MAX_VALUE);
            Findings.require(
                    (deleted.isEmpty() || Integer.toUnsignedLong(deleted.last()) < rowCount)
                            && (range.cardinality() == null || range.cardinality() == deleted.getLongCardinality()),
                    store.paths().indexFile(file),
                    () -> "the deletion vector of " + range.dataFileName()
                            + " does not fit that file or its recorded size");
        }
    }
}
