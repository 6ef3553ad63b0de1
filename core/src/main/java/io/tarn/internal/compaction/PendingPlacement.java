package io.tarn.internal.compaction;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.commit.Committer;
import io.tarn.internal.commit.Delta;
import io.tarn.internal.commit.Update;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.FileIdentity;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.write.StoredRowWriter;
import io.tarn.internal.write.WrittenFiles;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Replaces pending files by files in ordinary buckets. They are replayed in the order of their commits. */
final class PendingPlacement implements Update {
    private final TableStore store;
    private final Set<BinaryRow> partitions;
    private List<ManifestEntry> basis = List.of();
    private @Nullable WrittenFiles written;

    /** For all that is pending in the partitions of some files. */
    PendingPlacement(TableStore store, List<ManifestEntry> files) {
        this.store = store;
        this.partitions = ManifestEntry.partitions(files);
    }

    Optional<Snapshot> commit() {
        return partitions.isEmpty() ? Optional.empty() : new Committer(store).commit(this, this::discard);
    }

    List<ManifestEntry> addedFiles() {
        return written == null ? List.of() : written.dataFiles();
    }

    @Override
    public Optional<Delta> against(LiveFiles live) {
        List<ManifestEntry> files = live.inPartitions(partitions);
        if (written == null || !differsOnlyByMorePending(files)) {
            discard();
            basis = files;
            if (pending().isEmpty()) {
                return Optional.empty();
            }
            try (StoredRowWriter writer =
                    new StoredRowWriter(store, live, StoredRowWriter.firstCounts(store.schema(), pending()))) {
                writer.replay(pending());
                written = writer.prepareCommit();
            }
        }
        List<ManifestEntry> entries = new ArrayList<>(
                pending().stream().map(ManifestEntry::asDeletion).toList());
        entries.addAll(written.dataFiles());
        return Optional.of(new Delta(CommitKind.COMPACT, entries, written.changelogFiles(), null));
    }

    /** So a stream of pending writes cannot starve this: its newer files simply stay pending. */
    private boolean differsOnlyByMorePending(List<ManifestEntry> files) {
        Set<FileIdentity> known = basis.stream().map(FileIdentity::of).collect(Collectors.toCollection(HashSet::new));
        for (ManifestEntry entry : files) {
            if (!known.remove(FileIdentity.of(entry)) && !entry.isPending()) {
                return false;
            }
        }
        return known.isEmpty();
    }

    private List<ManifestEntry> pending() {
        return basis.stream().filter(ManifestEntry::isPending).toList();
    }

    private void discard() {
        if (written != null) {
            store.discard(written.locations(store));
            written = null;
        }
    }
}
