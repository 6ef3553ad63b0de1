package io.tarn.internal.check;

import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.TableStore;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A data or changelog file that a retained snapshot names.
 *
 * @param hashIndex its dynamic bucket's index, in the last snapshot that has the file
 * @param isRetained whether that snapshot is still there
 */
record NamedFile(
        TableStore store,
        ManifestEntry entry,
        boolean isChangelog,
        @Nullable IndexEntry hashIndex,
        BooleanSupplier isRetained) {}
