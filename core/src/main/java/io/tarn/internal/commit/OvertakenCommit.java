package io.tarn.internal.commit;

import io.tarn.error.TarnException;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.FileIdentity;
import io.tarn.internal.store.ManifestReplay;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Checks a snapshot that was just published. If it has a successor and no predecessor, either others built on it very
 * fast, or it took an id that they had used and expired meanwhile, and lies outside the table's history.
 */
record OvertakenCommit(TableStore store, Snapshot snapshot, Delta delta) {
    /** Whether the table has the change. If it certainly has not, the snapshot is removed. */
    boolean stands() {
        if (!store.snapshots().isOvertaken(snapshot)) {
            return true;
        }
        Optional<Snapshot> next = store.snapshots().after(snapshot.id());
        boolean changesFiles = !delta.entries().isEmpty();
        if (next.isPresent() && changesFiles && isBuiltOn(next.get())) {
            return true;
        }
        // Expiry takes the oldest first, so it leaves no gap after a snapshot of the history.
        if (next.isPresent()
                && (changesFiles || next.get().id() > snapshot.id() + 1)
                && store.snapshots().holds(snapshot)) {
            store.snapshots().delete(snapshot.id());
            return false;
        }
        throw TarnException.notFound("Other writers expired it at once: raise 'snapshot.num-retained.min'.");
    }

    private boolean isBuiltOn(Snapshot next) {
        Set<FileIdentity> before =
                ManifestReplay.net(store.manifests().readList(next.base()).stream()
                                .map(store.manifests()::read)
                                .toList())
                        .stream()
                        .map(FileIdentity::of)
                        .collect(Collectors.toSet());
        Map<FileIdentity, Boolean> expected = new HashMap<>();
        delta.entries().forEach(entry -> expected.put(FileIdentity.of(entry), entry.kind() == ManifestEntry.Kind.ADD));
        return expected.entrySet().stream().allMatch(file -> before.contains(file.getKey()) == file.getValue());
    }
}
