package io.tarn.internal.layout;

import io.tarn.internal.concurrent.Uuids;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.List;
import java.util.Optional;

/**
 * What one listing of {@code schema/} says about a table or a branch. Beside the schemas lie the hidden markers of
 * {@link MarkedMoves}, which Paimon ignores.
 */
public record SchemaListing(Location root, List<FileStatus> entries) {
    public static final String DIRECTORY = "schema";
    public static final String SCHEMA_PREFIX = "schema-";
    private static final String SWITCH_PREFIX = ".switch-";
    private static final String NOTICE_PREFIX = ".deleting-";

    /** A process that shows no sign of life for this long is taken for dead, and its deletions for void. */
    private static final long PATIENCE_MILLIS = 10_000;

    public static SchemaListing of(Storage storage, Location root) {
        return new SchemaListing(root, storage.list(root.child(DIRECTORY)));
    }

    /** Whether a path, relative to a table, is that of a schema or a marker. */
    public static boolean isOwnFile(String path) {
        return path.startsWith(DIRECTORY + "/") && path.matches(DIRECTORY + "/(" + SCHEMA_PREFIX + "\\d+|\\.[^/]*)");
    }

    static Location claimIn(Location root) {
        return root.child(DIRECTORY).child(".claim");
    }

    static Location switchIn(Location root, long slot) {
        return root.child(DIRECTORY).child(SWITCH_PREFIX + slot);
    }

    static Location pulseIn(Location root) {
        return root.child(DIRECTORY).child(".pulse");
    }

    /** A new name for the notice of one deletion. */
    static Location noticeIn(Location root) {
        return root.child(DIRECTORY).child(NOTICE_PREFIX + Uuids.next());
    }

    /** Whether a file announces a deletion that may still take effect. */
    static boolean isPendingDeletion(FileStatus file) {
        return file.location().name().startsWith(NOTICE_PREFIX) && isRecent(file);
    }

    private static boolean isRecent(FileStatus file) {
        return Math.abs(System.currentTimeMillis() - file.modifiedMillis()) < PATIENCE_MILLIS;
    }

    /** Ascending; none once the table has been dropped or moved away. */
    public long[] schemaIds() {
        return hasLeft() ? new long[0] : NumberedFiles.numbers(entries, SCHEMA_PREFIX);
    }

    public boolean isTable() {
        return schemaIds().length > 0;
    }

    /** Whether the table was dropped or moved away, and its files are still being deleted. */
    public boolean hasLeft() {
        return departure().isPresent();
    }

    /** The switch that took the table away. An empty one is a veto. */
    Optional<Location> departure() {
        for (FileStatus entry : entries) {
            if (entry.sizeBytes() > 0 && entry.location().name().startsWith(SWITCH_PREFIX)) {
                return Optional.of(entry.location());
            }
        }
        return Optional.empty();
    }

    Optional<Location> claim() {
        return Optional.of(claimIn(root)).filter(this::has);
    }

    /** Rivals that have seen the same vetoes choose the same slot, so only one of them can switch. */
    long freeSlot() {
        long slot = 0;
        while (has(switchIn(root, slot))) {
            slot++;
        }
        return slot;
    }

    boolean showsLife() {
        return entries.stream().anyMatch(SchemaListing::isRecent);
    }

    boolean hasPendingDeletion() {
        return entries.stream().anyMatch(SchemaListing::isPendingDeletion);
    }

    private boolean has(Location file) {
        return entries.stream().anyMatch(entry -> entry.location().name().equals(file.name()));
    }
}
