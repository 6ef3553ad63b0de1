package io.tarn.internal.commit;

import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.snapshot.CommitKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one snapshot changes.
 *
 * @param entries deletions first, then additions
 * @param indexFiles all index files that are live afterwards; absent if they stay as they are
 * @param operation the statement that the snapshot records, such as DELETE
 */
public record Delta(
        CommitKind kind,
        List<ManifestEntry> entries,
        List<ManifestEntry> changelog,
        @Nullable List<IndexEntry> indexFiles,
        @Nullable String operation) {
    public Delta(
            CommitKind kind,
            List<ManifestEntry> entries,
            List<ManifestEntry> changelog,
            @Nullable List<IndexEntry> indexFiles) {
        this(kind, entries, changelog, indexFiles, null);
    }

    Delta withOperation(String name) {
        return new Delta(kind, entries, changelog, indexFiles, name);
    }
}
