package io.tarn.internal.commit;

import io.tarn.internal.manifest.ManifestStore;
import io.tarn.internal.store.LiveFiles;
import io.tarn.snapshot.CommitKind;
import java.util.List;
import java.util.Optional;

/** A commit that changes no file, and merges all manifests. */
public final class ManifestCompaction implements Update {
    private static final Delta MERGE = new Delta(CommitKind.COMPACT, List.of(), List.of(), null);

    static boolean isAskedBy(Delta delta) {
        return delta.equals(MERGE);
    }

    @Override
    public Optional<Delta> against(LiveFiles live) {
        long small = live.manifests().stream()
                .filter(manifest -> manifest.addedFiles() < ManifestStore.SORTED_MANIFEST_ENTRIES)
                .count();
        boolean hasDeletions = live.manifests().stream().anyMatch(manifest -> manifest.deletedFiles() > 0);
        return small > 1 || hasDeletions ? Optional.of(MERGE) : Optional.empty();
    }
}
