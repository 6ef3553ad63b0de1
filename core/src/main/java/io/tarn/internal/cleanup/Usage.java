package io.tarn.internal.cleanup;

import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.ManifestFile;
import io.tarn.internal.manifest.ManifestStore;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.ManifestReplay;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Strikes the files that snapshots use out of some garbage. Each manifest is read once, however many snapshots share it. */
final class Usage {
    private final TableStore store;
    private final ManifestStore manifests;
    private final Garbage garbage;
    private final Set<String> done = new HashSet<>();

    /** By manifest, its entries that are still garbage. */
    private final Map<String, List<ManifestEntry>> entries = new HashMap<>();

    private List<String> previousManifests = List.of();

    Usage(TableStore store, Garbage garbage) {
        this.store = store;
        this.garbage = garbage;
        manifests = store.manifests();
    }

    /** Keeps all that is needed to read a snapshot's rows. */
    void keepRows(Snapshot snapshot) {
        String identity = snapshot.base().fileName() + "/" + snapshot.delta().fileName() + "/" + snapshot.uuid();
        if (done.contains(identity)) {
            return;
        }
        LiveFiles live = new LiveFiles(store, snapshot);
        garbage.keep(snapshot.base().fileName());
        garbage.keep(snapshot.delta().fileName());
        garbage.keep(snapshot.statistics());
        live.manifests().forEach(garbage::keep);
        String index = snapshot.indexManifest();
        if (index != null && !done.contains(index)) {
            garbage.keep(index);
            live.indexFiles().forEach(garbage::keep);
            done.add(index);
        }
        keepLiveData(garbage.relevant(live));
        done.add(identity);
    }

    /** @param mayBeGone a tag keeps no changelog, so a snapshot that was made from one may have lost it */
    void keepChangelog(Snapshot snapshot, boolean mayBeGone) {
        Snapshot.ManifestList list = snapshot.changelog();
        if (list == null || done.contains(list.fileName())) {
            return;
        }
        garbage.keep(list.fileName());
        for (ManifestFile manifest : read(() -> manifests.readList(list), mayBeGone)) {
            garbage.keep(manifest);
            read(() -> manifests.read(manifest), mayBeGone).forEach(garbage::keep);
        }
        done.add(list.fileName());
    }

    private void keepLiveData(List<ManifestFile> relevant) {
        List<String> names = relevant.stream().map(ManifestFile::name).toList();
        // Where a snapshot only adds manifests to the one before, the files of the others are kept already.
        int known = previousManifests.size();
        boolean extendsPrevious =
                names.size() >= known && names.subList(0, known).equals(previousManifests);
        List<List<ManifestEntry>> replayed = relevant.subList(extendsPrevious ? known : 0, relevant.size()).stream()
                .map(this::garbageIn)
                .toList();
        for (ManifestEntry entry : ManifestReplay.net(replayed)) {
            if (entry.kind() == ManifestEntry.Kind.ADD) {
                garbage.keep(entry);
            }
        }
        previousManifests = names;
    }

    private List<ManifestEntry> garbageIn(ManifestFile manifest) {
        List<ManifestEntry> known = entries.get(manifest.name());
        List<ManifestEntry> remaining = (known != null ? known : manifests.read(manifest))
                .stream().filter(garbage::holds).toList();
        entries.put(manifest.name(), remaining);
        return remaining;
    }

    private static <T> List<T> read(Supplier<List<T>> read, boolean mayBeGone) {
        return mayBeGone ? Garbage.unlessGone(read) : read.get();
    }
}
