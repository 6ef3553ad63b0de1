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
 */
public record Delta(
        CommitKind kind,
        List<ManifestEntry> entries,
        List<ManifestEntry> changelog,
        @Nullable List<IndexEntry> indexFiles) {}
