package io.tarn.internal.store;

import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.snapshot.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Publishes with nothing but the storage's own exclusive create. */
record DirectPublisher(boolean hasRivals) implements Publisher {
    @Override
    public void checkWritable(TableStore store) {
        if (hasRivals) {
            Publisher.requireAtomicCreate(store.storage(), store.paths().root());
        }
    }

    @Override
    public boolean publish(
            TableStore store, @Nullable Snapshot previous, Snapshot snapshot, List<ManifestEntry> changes) {
        try {
            return store.snapshots().publish(snapshot);
        } catch (RuntimeException e) {
            throw Publisher.unknownOutcome(e);
        }
    }
}
