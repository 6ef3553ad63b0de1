package io.tarn.internal.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;

/**
 * Deletes the files of a table that has been dropped: those that it names and that lie in its own folder. Others may
 * be another table's. A copy of the metadata stays until the end, so that a purge which was cut short can go on.
 */
public final class Purge {
    private static final String TOMBSTONE = ".tarn-dropped.metadata.json";

    /** What shows that a folder is a table of another format, which offers its files to Iceberg's readers too. */
    private static final Map<String, String> OTHER_FORMATS =
            Map.of("schema", "Paimon", "_delta_log", "Delta", ".hoodie", "Hudi");

    private final IcebergTable table;
    private final Storage storage;
    private final Location folder;
    private final Set<Location> directories = new HashSet<>();
    private final Map<Location, Boolean> ownDirectories = new HashMap<>();
    private boolean leftSome;

    private Purge(IcebergTable table, Location folder) {
        this.table = table;
        this.folder = folder;
        storage = table.storage();
    }

    /** Refuses a table whose files hold more than the rows of its current snapshot and their history. */
    public static void requireHarmless(IcebergTable table) {
        TableMetadata metadata = table.metadata();
        List<String> refs = metadata.refs().entrySet().stream()
                .filter(ref -> metadata.currentSnapshot() == null
                        || ref.getValue().snapshotId()
                                != metadata.currentSnapshot().snapshotId())
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        if (!refs.isEmpty()) {
            throw TarnException.invalidArgument("Cannot drop the Iceberg table: its branches and tags " + refs
                    + " are not migrated, and would be lost. Remove them in Iceberg first, or do not drop it.");
        }
        OTHER_FORMATS.forEach((mark, format) -> {
            if (table.storage().exists(table.folder().child(mark))) {
                throw TarnException.invalidArgument("Cannot drop the Iceberg table: " + table.folder() + " holds "
                        + mark + ", so its files may be a " + format + " table's too. Migrate it without dropping it.");
            }
        });
    }

    /** Returns whether nothing is left. */
    public static boolean run(IcebergTable dropped) {
        dropped.storage()
                .replace(
                        dropped.folder().child(TOMBSTONE),
                        TableMetadataParser.toJson(dropped.metadata()).getBytes(UTF_8));
        Purge purge = new Purge(dropped, dropped.folder());
        // The copy does not name its original.
        purge.deleteOwn(Stream.ofNullable(dropped.pointer()));
        return purge.finish();
    }

    /** Completes the purge of a table in this state, if one was begun in the folder. */
    public static void resume(Location folder, String state, SourceStorage source) {
        Location tombstone = folder.child(TOMBSTONE);
        if (source.storage().fileExists(tombstone)) {
            IcebergTable dropped = IcebergTable.read(tombstone, tombstone.path(), folder, source);
            if (dropped.state().equals(state)) {
                new Purge(dropped, folder).finish();
            }
        }
    }

    /** Whatever names a file is deleted after it. */
    private boolean finish() {
        TableMetadata metadata = table.metadata();
        Map<String, ManifestFile> manifests = new HashMap<>();
        metadata.snapshots()
                .forEach(snapshot -> unlessGone(() -> table.manifests(snapshot))
                        .forEach(manifest -> manifests.put(manifest.path(), manifest)));
        // A table that was made as a snapshot of another does not own its data files.
        if (metadata.propertyAsBoolean(TableProperties.GC_ENABLED, true)) {
            manifests
                    .values()
                    .forEach(manifest -> deleteOwn(
                            unlessGone(() -> table.liveFiles(manifest)).stream().map(ContentFile::location)));
        } else {
            leftSome = true;
        }
        deleteOwn(manifests.keySet().stream());
        deleteOwn(Stream.of(
                        metadata.snapshots().stream().map(snapshot -> snapshot.manifestListLocation()),
                        metadata.statisticsFiles().stream().map(file -> file.path()),
                        metadata.partitionStatisticsFiles().stream().map(file -> file.path()),
                        metadata.previousFiles().stream().map(entry -> entry.file()),
                        Stream.of(metadata.location() + "/metadata/" + FolderSource.HINT))
                .flatMap(paths -> paths)
                .filter(Objects::nonNull));
        directories.addAll(List.of(folder.child("data"), folder.child("metadata")));
        directories.stream()
                .sorted(Comparator.comparing(Location::path).reversed())
                .forEachOrdered(this::removeIfEmpty);
        storage.delete(folder.child(TOMBSTONE));
        return removeIfEmpty(folder) && !leftSome;
    }

    private static <T> List<T> unlessGone(Supplier<List<T>> reading) {
        try {
            return reading.get();
        } catch (TarnException e) {
            if (e.code() != ErrorCode.NOT_FOUND) {
                throw e;
            }
            return List.of();
        }
    }

    private void deleteOwn(Stream<String> recorded) {
        List<Location> own = new ArrayList<>();
        recorded.map(table::locate).distinct().forEach(file -> {
            if (!isInFolder(file)) {
                leftSome = true;
                return;
            }
            own.add(file);
            for (Location above = file.parent(); isInFolder(above); above = above.parent()) {
                directories.add(above);
            }
        });
        delete(storage, own);
    }

    /** A symbolic link may lead to the files of the table that this one was copied from. */
    private boolean isInFolder(Location file) {
        return file.path().startsWith(folder.path() + "/")
                && !file.path().contains("/../")
                && ownDirectories.computeIfAbsent(file.parent(), directory -> RealPaths.isWithin(directory, folder));
    }

    /** Deletes files with the checksums that Hadoop keeps beside local ones. */
    static void delete(Storage storage, List<Location> files) {
        storage.deleteAll(files.stream()
                .filter(Location::isLocal)
                .map(file -> file.parent().child("." + file.name() + ".crc"))
                .toList());
        storage.deleteAll(files);
    }

    private boolean removeIfEmpty(Location directory) {
        boolean isEmpty = storage.list(directory).isEmpty();
        if (isEmpty) {
            storage.delete(directory);
        }
        return isEmpty;
    }
}
