package io.tarn.operation;

import io.tarn.error.TarnException;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.ManifestFile;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * How a table came to its size.
 *
 * @param points at its newest snapshots, oldest first
 */
public record Growth(List<Point> points) {
    private static final int MAX_POINTS = 100;
    private static final long MAX_MANIFEST_ENTRIES = 10_000;

    /** The live data files at a snapshot. */
    public record Point(Snapshot snapshot, long fileCount, long sizeBytes) {}

    /** Undoes one commit after another, as far as a bounded reading of their manifests goes. */
    public static Growth upTo(Table table, Point latest) {
        TableStore store = StoredTable.unrestricted(table, "measure");
        Deque<Point> points = new ArrayDeque<>(List.of(latest));
        long entryCount = 0;
        while (points.size() < MAX_POINTS) {
            Point after = points.getFirst();
            Optional<Snapshot> before = store.snapshots().find(after.snapshot().id() - 1);
            if (before.isEmpty()) {
                break;
            }
            try {
                List<ManifestFile> delta =
                        store.manifests().readList(after.snapshot().delta());
                entryCount += LiveFiles.entryCount(delta);
                if (entryCount > MAX_MANIFEST_ENTRIES) {
                    break;
                }
                List<ManifestEntry> changes = delta.stream()
                        .flatMap(manifest -> store.manifests().readForCounting(manifest).stream())
                        .toList();
                points.addFirst(undone(after, changes, before.get()));
            } catch (TarnException e) {
                store.snapshots().rethrowUnlessExpired(after.snapshot(), e);
                break;
            }
        }
        return new Growth(List.copyOf(points));
    }

    private static Point undone(Point after, List<ManifestEntry> changes, Snapshot before) {
        long fileCount = after.fileCount();
        long sizeBytes = after.sizeBytes();
        for (ManifestEntry change : changes) {
            int sign = change.kind() == ManifestEntry.Kind.ADD ? 1 : -1;
            fileCount -= sign;
            sizeBytes -= sign * change.file().sizeBytes();
        }
        return new Point(before, fileCount, sizeBytes);
    }
}
