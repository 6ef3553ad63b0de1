package io.tarn.internal.layout;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Renewal;
import io.tarn.internal.concurrent.Slices;
import io.tarn.internal.concurrent.Workers;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The copying and deleting that one marker allows. It stops when the marker has gone, since the name may then be
 * another table's, and meanwhile shows others that somebody is at work.
 *
 * <p>A process may stall between seeing the marker and deleting. So each deletion writes a <i>notice</i> before it looks,
 * and the store refuses it after {@link Storage#DELETION_WINDOW}. Nobody takes a name whose notice is younger than that.
 */
final class MoveWork {
    private static final Duration PULSE = Duration.ofSeconds(1);
    private static final int FILES_PER_DELETE = 990;
    private static final int MAX_LATE_DELETES = 5;

    /** Names in these come again in the next table. All other files have names of their own, and never change. */
    private static final Set<String> METADATA = Set.of("schema", "snapshot", "changelog", "tag", "branch", "consumer");

    private final Storage storage;
    private final Move move;
    private final Location marker;
    private final Location root;

    private volatile boolean isOver;

    MoveWork(Storage storage, Move move, Location marker) {
        this.storage = storage;
        this.move = move;
        this.marker = marker;
        root = marker.parent().parent();
    }

    /** Copies the data files and manifests that the target lacks. */
    void copyPayload() {
        pulsing(this::copyMissing);
    }

    private void copyMissing() {
        Map<String, Long> present = sizes(root);
        List<Map.Entry<String, Long>> missing = sizes(move.source()).entrySet().stream()
                .filter(file -> !isMetadata(file.getKey()) && !file.getValue().equals(present.get(file.getKey())))
                .toList();
        delete(missing.stream()
                .map(Map.Entry::getKey)
                .filter(present::containsKey)
                .toList());
        Workers.requests().forEach(missing.size(), i -> {
            String name = missing.get(i).getKey();
            if (!isOver) {
                copy(move.source().child(name), root.child(name));
            }
        });
    }

    /** Metadata is listed before the payload and copied after it, so that it names nothing that is missing. */
    void copyAll() {
        pulsing(() -> {
            List<String> metadata = sizes(move.source()).keySet().stream()
                    .filter(name -> isMetadata(name) && !name.startsWith(SchemaListing.DIRECTORY + "/."))
                    .toList();
            copyMissing();
            // Paimon takes a directory for a table as soon as it has a schema.
            copyMetadata(metadata.stream().filter(name -> !isSchema(name)).toList());
            // It takes the highest for the current one, so that goes first.
            metadata.stream()
                    .filter(MoveWork::isSchema)
                    .sorted(Comparator.comparing(String::length)
                            .thenComparing(Comparator.naturalOrder())
                            .reversed())
                    .forEachOrdered(schema -> copyMetadata(List.of(schema)));
        });
    }

    /** Deletes the marker's directory: first the schemas, and last the marker. */
    void purge() {
        pulsing(() -> {
            List<String> names = doomed();
            delete(names.stream().filter(MoveWork::isSchema).toList());
            delete(names.stream().filter(name -> !isSchema(name)).toList());
            // A commit that was under way may have added some.
            delete(doomed());
        });
        release();
        if (!isOver && removeIfEmpty(root)) {
            // On an object store, a database might go with its last table.
            storage.createDirectory(root.parent());
        }
    }

    /** Deletes the marker, which ends this work. */
    void release() {
        deleteBatch(List.of(SchemaListing.pulseIn(root), marker));
    }

    boolean stands() {
        if (!move.isRecordedIn(storage, marker)) {
            isOver = true;
        }
        return !isOver;
    }

    private void pulsing(Runnable work) {
        Renewal pulse = new Renewal(PULSE, () -> {
            if (stands()) {
                storage.replace(SchemaListing.pulseIn(root), new byte[0]);
            }
        });
        try (pulse) {
            work.run();
        }
    }

    private List<String> doomed() {
        List<String> names = new ArrayList<>();
        storage.forEachFile(root, file -> {
            if (!file.location().equals(marker)
                    && !file.location().equals(SchemaListing.pulseIn(root))
                    && !SchemaListing.isPendingDeletion(file)) {
                names.add(nameIn(root, file));
            }
        });
        return names;
    }

    private void delete(List<String> names) {
        for (List<String> some : Slices.of(names, FILES_PER_DELETE)) {
            deleteBatch(some.stream().map(root::child).toList());
        }
    }

    private void deleteBatch(List<Location> files) {
        for (int attempt = 0; !isOver; attempt++) {
            if (attempt == MAX_LATE_DELETES) {
                throw new TarnException(
                        ErrorCode.STORAGE,
                        "Cannot delete the files in " + root + ": the store answers too slowly. Try again.");
            }
            Location notice = SchemaListing.noticeIn(root);
            if (storage.deleteAllIf(
                    Stream.concat(files.stream(), Stream.of(notice)).toList(), () -> {
                        storage.replace(notice, new byte[0]);
                        return stands();
                    })) {
                return;
            }
            storage.delete(notice);
        }
    }

    /** Deletes no file, since the name is free by now. */
    private boolean removeIfEmpty(Location directory) {
        boolean isEmpty = storage.list(directory).stream()
                .allMatch(entry -> entry.directory() && removeIfEmpty(entry.location()));
        if (isEmpty) {
            storage.delete(directory);
        }
        return isEmpty;
    }

    /** Overwrites nothing: if another process has finished this move, the table may have newer files. */
    private void copyMetadata(List<String> names) {
        if (stands()) {
            Workers.requests()
                    .forEach(
                            names.size(),
                            i -> storage.readIfExists(move.source().child(names.get(i)))
                                    .filter(content -> !isOver)
                                    .ifPresent(
                                            content -> storage.createExclusively(root.child(names.get(i)), content)));
        }
    }

    private void copy(Location from, Location to) {
        try {
            storage.copy(from, to);
        } catch (TarnException e) {
            // An expiry or a commit that lost its race may have deleted the file.
            if (e.code() != ErrorCode.NOT_FOUND || storage.fileExists(from)) {
                throw e;
            }
        }
    }

    private Map<String, Long> sizes(Location directory) {
        Map<String, Long> sizes = new HashMap<>();
        storage.forEachFile(directory, file -> sizes.put(nameIn(directory, file), file.sizeBytes()));
        return sizes;
    }

    private static String nameIn(Location directory, FileStatus file) {
        return file.location().path().substring(directory.path().length() + 1);
    }

    private static boolean isMetadata(String name) {
        return METADATA.contains(name.substring(0, Math.max(0, name.indexOf('/'))));
    }

    private static boolean isSchema(String name) {
        return name.startsWith(SchemaListing.DIRECTORY + "/");
    }
}
