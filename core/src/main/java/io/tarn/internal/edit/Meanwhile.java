package io.tarn.internal.edit;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What other commits did to a table since a change pinned its snapshot. */
final class Meanwhile {
    private final TableStore store;
    private final @Nullable Snapshot pinned;
    private boolean hasConflict;

    Meanwhile(TableStore store, @Nullable Snapshot pinned) {
        this.store = store;
        this.pinned = pinned;
    }

    /** The files that were added and deleted up to {@code live}, other than by compaction. */
    List<ManifestEntry> changes(LiveFiles live) {
        Snapshot latest = live.snapshot();
        if (Objects.equals(latest, pinned)) {
            return List.of();
        }
        long pinnedId = pinned == null ? 0 : pinned.id();
        if (latest == null
                || latest.id() <= pinnedId
                || (pinned != null
                        && !store.snapshots().find(pinnedId).orElse(pinned).equals(pinned))) {
            throw conflict("the table was rolled back");
        }
        List<ManifestEntry> entries = new ArrayList<>();
        for (long id = pinnedId + 1; id <= latest.id(); id++) {
            Snapshot snapshot = store.snapshots().find(id).orElseThrow(() -> conflict("later snapshots have expired"));
            if (snapshot.commitKind() != CommitKind.COMPACT) {
                store.manifests()
                        .readList(snapshot.delta())
                        .forEach(manifest -> entries.addAll(store.manifests().read(manifest)));
            }
        }
        return entries;
    }

    /** The files that were still pending in the pinned snapshot, so that the change did not see their rows. */
    List<ManifestEntry> unseen() {
        return BucketMode.of(store.schema()) == BucketMode.POSTPONE
                ? new LiveFiles(store, pinned)
                        .all().stream().filter(ManifestEntry::isPending).toList()
                : List.of();
    }

    /** The error for a change that may succeed if it is worked out again. */
    TarnException conflict(String event) {
        hasConflict = true;
        return new TarnException(
                ErrorCode.COMMIT_CONFLICT,
                "Nothing was committed to " + store.name() + ": " + event
                        + " since this change read it. Run it again.");
    }

    boolean hasConflict() {
        return hasConflict;
    }
}
