package io.tarn.internal.commit;

import io.tarn.error.TarnException;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.write.WrittenFiles;
import io.tarn.snapshot.Snapshot;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether messages were committed before, as when an engine repeats a step. Adding their files again would
 * double rows, and deleting them would lose rows. Only snapshots newer than the messages are read, each once.
 */
final class CommitHistory {
    private final TableStore store;
    private final Set<String> fileNames = new HashSet<>();

    /** Snapshots up to which the files were not committed. */
    private final Set<Mark> checked = new HashSet<>();

    private record Mark(long id, long timeMillis) {}

    CommitHistory(TableStore store, List<WrittenFiles> messages) {
        this.store = store;
        for (WrittenFiles message : messages) {
            message.dataFiles().forEach(entry -> fileNames.add(entry.file().name()));
            checked.add(new Mark(message.snapshotId(), message.snapshotMillis()));
        }
    }

    /** A snapshot up to {@code latest} that has one of the messages' files. */
    Optional<Snapshot> findCommit(@Nullable Snapshot latest) {
        if (latest == null || checked.isEmpty()) {
            return Optional.empty();
        }
        long checkedId = Long.MAX_VALUE;
        for (Mark mark : checked) {
            checkedId = Math.min(checkedId, wasRolledBack(mark, latest) ? 0 : mark.id());
        }
        Snapshot snapshot = latest;
        while (snapshot != null && snapshot.id() > checkedId) {
            boolean isLast = snapshot.id() == checkedId + 1;
            Snapshot previous =
                    isLast ? null : store.snapshots().find(snapshot.id() - 1).orElse(null);
            try {
                // What expired snapshots added is known only from the oldest kept one.
                if (namesAny(snapshot.delta()) || (!isLast && previous == null && namesAny(snapshot.base()))) {
                    return Optional.of(snapshot);
                }
                snapshot = previous;
            } catch (TarnException e) {
                // If an earlier snapshot has just expired, another is now the oldest.
                store.snapshots().rethrowUnlessExpired(snapshot.id() == latest.id() ? null : snapshot, e);
                snapshot = latest;
            }
        }
        checked.clear();
        checked.add(new Mark(latest.id(), latest.timeMillis()));
        return Optional.empty();
    }

    /** Ids then no longer tell which snapshots are newer than the messages. */
    private boolean wasRolledBack(Mark mark, Snapshot latest) {
        Optional<Snapshot> now = mark.id() == latest.id()
                ? Optional.of(latest)
                : store.snapshots().find(mark.id());
        return mark.id() > latest.id() || (now.isPresent() && now.get().timeMillis() != mark.timeMillis());
    }

    private boolean namesAny(Snapshot.ManifestList list) {
        return store.manifests().readList(list).stream()
                .flatMap(manifest -> store.manifests().read(manifest).stream())
                .anyMatch(entry -> fileNames.contains(entry.file().name()));
    }
}
