package io.tarn.server.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.server.database.ServerDatabase;
import io.tarn.snapshot.Snapshot;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The size of a table at a snapshot, which clients get with every look at the latest one. Commits carry it forward. After
 * anything else, such as a rollback or another program's commit, it is counted again from the manifests.
 */
public record Totals(ServerDatabase database) {
    private static final String INSERT =
            "INSERT INTO totals (table_id, branch, snapshot_key, file_count, size_bytes, last_file_time) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";

    public record Size(long fileCount, long sizeBytes, long lastFileTime) {
        public static final Size ZERO = new Size(0, 0, 0);
        static final Size UNKNOWN = new Size(-1, -1, -1);

        public Size plus(Size other) {
            return equals(UNKNOWN)
                    ? this
                    : new Size(
                            fileCount + other.fileCount,
                            sizeBytes + other.sizeBytes,
                            Math.max(lastFileTime, other.lastFileTime));
        }
    }

    public Size at(HostedTable table, Snapshot snapshot) {
        return find(table, snapshot).orElseGet(() -> {
            Size counted = count(table, snapshot);
            if (!counted.equals(Size.UNKNOWN)) {
                store(table, snapshot, snapshot, counted);
            }
            return counted;
        });
    }

    /** Comes before the snapshot is published, so that no reader has to count. */
    void prepare(HostedTable table, @Nullable Snapshot base, Snapshot next, Size growth) {
        (base == null ? Optional.of(Size.ZERO) : find(table, base))
                .ifPresent(size -> store(table, Objects.requireNonNullElse(base, next), next, size.plus(growth)));
    }

    private Optional<Size> find(HostedTable table, Snapshot snapshot) {
        return database.find(
                row -> new Size(row.number("file_count"), row.number("size_bytes"), row.number("last_file_time")),
                "SELECT * FROM totals WHERE table_id = ? AND branch = ? AND snapshot_key = ?",
                table.entry().id(),
                table.name().branch(),
                key(snapshot));
    }

    private void store(HostedTable table, Snapshot oldestKept, Snapshot snapshot, Size size) {
        String id = table.entry().id();
        String branch = table.name().branch();
        database.updateWithOthers(sql -> {
            sql.update(
                    "DELETE FROM totals WHERE table_id = ? AND branch = ? AND snapshot_key < ?",
                    id,
                    branch,
                    key(oldestKept));
            sql.update(INSERT, id, branch, key(snapshot), size.fileCount(), size.sizeBytes(), size.lastFileTime());
        });
    }

    static Size growth(List<ManifestEntry> changes) {
        List<ManifestEntry> added = changes.stream()
                .filter(entry -> entry.kind() == ManifestEntry.Kind.ADD)
                .toList();
        return new Size(
                2L * added.size() - changes.size(),
                2 * ManifestEntry.sizeBytes(added) - ManifestEntry.sizeBytes(changes),
                lastFileTime(added));
    }

    /** Manifests record the local wall clock. */
    static long lastFileTime(List<ManifestEntry> files) {
        return files.stream()
                .map(entry -> entry.file().creationTime())
                .filter(Objects::nonNull)
                .max(Long::compare)
                .map(millis -> Instant.ofEpochMilli(millis)
                        .atZone(ZoneOffset.UTC)
                        .withZoneSameLocal(ZoneId.systemDefault())
                        .toInstant()
                        .toEpochMilli())
                .orElse(0L);
    }

    /** Sorts by id. A rollback gives an id to another snapshot, but not the name of its manifest list. */
    private static String key(Snapshot snapshot) {
        return HexFormat.of().toHexDigits(snapshot.id()) + snapshot.delta().fileName();
    }

    /** A table that Tarn cannot read must still be able to take commits. */
    private static Size count(HostedTable table, Snapshot snapshot) {
        try {
            List<ManifestEntry> files = new LiveFiles(table.store(), snapshot).allForCounting();
            return new Size(files.size(), ManifestEntry.sizeBytes(files), lastFileTime(files));
        } catch (TarnException e) {
            return Size.UNKNOWN;
        }
    }
}
