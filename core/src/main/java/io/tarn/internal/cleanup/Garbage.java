package io.tarn.internal.cleanup;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.ManifestFile;
import io.tarn.internal.manifest.ManifestStore;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Files that are to be deleted unless something turns out to need them. They go by name alone: the format's names are
 * unique, while a path has many spellings.
 */
final class Garbage {
    private final TableStore store;
    private final ManifestStore manifests;
    private final Map<String, Set<Location>> files = new LinkedHashMap<>();
    private final Set<String> opened = new HashSet<>();
    private final Set<BinaryRow> partitions = new HashSet<>();
    private boolean inAnyPartition;

    Garbage(TableStore store) {
        this.store = store;
        manifests = store.manifests();
    }

    /** Adds a file of which nothing is known. */
    void addListed(Location file) {
        inAnyPartition = true;
        add(file);
    }

    /** Adds the manifests, index files and statistics of a snapshot. */
    void addMetadata(Snapshot snapshot) {
        addList(snapshot.base());
        addList(snapshot.delta());
        String index = snapshot.indexManifest();
        if (index != null && opened.add(index)) {
            add(manifests.location(index));
            unlessGone(() -> manifests.readIndex(index))
                    .forEach(entry -> add(store.paths().indexFile(entry)));
        }
        if (snapshot.statistics() != null) {
            add(store.paths().root().child("statistics").child(snapshot.statistics()));
        }
    }

    void addChangelog(Snapshot snapshot) {
        Snapshot.ManifestList changelog = snapshot.changelog();
        if (changelog != null) {
            addEntries(addList(changelog), ManifestEntry.Kind.ADD);
        }
    }

    /** Adds the data files that a snapshot's commit took out of the table. */
    void addRemovedData(Snapshot snapshot) {
        addEntries(unlessGone(() -> manifests.readList(snapshot.delta())), ManifestEntry.Kind.DELETE);
    }

    /** Adds the data files that a snapshot has or had. */
    void addData(Snapshot snapshot) {
        addEntries(addList(snapshot.base()), ManifestEntry.Kind.ADD);
        addEntries(addList(snapshot.delta()), ManifestEntry.Kind.ADD);
    }

    /** Those of a snapshot's manifests that may name a data file among the garbage. */
    List<ManifestFile> relevant(LiveFiles snapshot) {
        return inAnyPartition ? snapshot.manifests() : snapshot.manifestsOf(partitions);
    }

    boolean isEmpty() {
        return files.isEmpty();
    }

    boolean holds(ManifestEntry entry) {
        return namesOf(entry).stream().anyMatch(files::containsKey);
    }

    void keep(@Nullable String name) {
        files.remove(name);
    }

    void keep(ManifestFile manifest) {
        namesOf(manifest).forEach(this::keep);
    }

    void keep(ManifestEntry entry) {
        namesOf(entry).forEach(this::keep);
    }

    void keep(IndexEntry entry) {
        keep(store.paths().indexFile(entry).name());
    }

    List<Location> locations() {
        return files.values().stream().flatMap(Set::stream).toList();
    }

    /** Deletes every file that can be, and then reports the first that could not. */
    void delete() {
        try {
            store.storage().deleteAll(locations());
        } catch (TarnException e) {
            throw e.at("An unused file of " + store.name() + " was left for remove_orphan_files");
        }
    }

    private List<ManifestFile> addList(Snapshot.ManifestList list) {
        add(manifests.location(list.fileName()));
        List<ManifestFile> listed = unlessGone(() -> manifests.readList(list));
        listed.forEach(manifest -> namesOf(manifest).forEach(name -> add(manifests.location(name))));
        return listed;
    }

    private void addEntries(List<ManifestFile> listed, ManifestEntry.Kind kind) {
        for (ManifestFile manifest : listed) {
            long count = kind == ManifestEntry.Kind.ADD ? manifest.addedFiles() : manifest.deletedFiles();
            if (count > 0 && opened.add(manifest.name())) {
                unlessGone(() -> manifests.read(manifest)).stream()
                        .filter(entry -> entry.kind() == kind)
                        .forEach(this::add);
            }
        }
    }

    private void add(ManifestEntry entry) {
        partitions.add(entry.partition());
        Location file = store.locate(entry);
        add(file);
        entry.file().extras().extraFiles().forEach(name -> add(file.parent().child(name)));
    }

    private void add(Location file) {
        files.merge(
                file.name(),
                Set.of(file),
                (known, added) -> known.containsAll(added)
                        ? known
                        : Stream.concat(known.stream(), added.stream()).collect(Collectors.toSet()));
    }

    private static List<String> namesOf(ManifestFile manifest) {
        List<String> names = new ArrayList<>(Objects.requireNonNullElse(manifest.extraFiles(), List.of()));
        names.add(manifest.name());
        return names;
    }

    private static List<String> namesOf(ManifestEntry entry) {
        List<String> names = new ArrayList<>(entry.file().extras().extraFiles());
        names.add(entry.file().name());
        String external = entry.file().extras().externalPath();
        if (external != null) {
            names.add(new Location(external).name());
        }
        return names;
    }

    /** An interrupted or racing cleanup may have got to the file first. That only means less to delete. */
    static <T> List<T> unlessGone(Supplier<List<T>> read) {
        try {
            return read.get();
        } catch (TarnException e) {
            if (e.code() != ErrorCode.NOT_FOUND) {
                throw e;
            }
            return List.of();
        }
    }
}
