package io.tarn.internal.layout;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import io.tarn.storage.InputFile;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The copying and deleting that one marker allows. It stops when the marker has gone, since the name may then be
 * another table's, and meanwhile shows others that somebody is at work.
 */
final class MoveWork {
    private static final long PULSE_NANOS = 1_000_000_000;
    private static final int FILES_PER_DELETE = 1000;
    private static final int COPY_BYTES = 4 << 20;

    /** These wait for the network rather than a core. */
    private static final Workers COPIERS = new Workers(8);

    /** Names in these come again in the next table. All other files have names of their own, and never change. */
    private static final Set<String> METADATA = Set.of("schema", "snapshot", "changelog", "tag", "branch", "consumer");

    private final Storage storage;
    private final Move move;
    private final Location marker;
    private final Location root;
    private volatile long lastPulseNanos = System.nanoTime();
    private volatile boolean isOver;

    MoveWork(Storage storage, Move move, Location marker) {
        this.storage = storage;
        this.move = move;
        this.marker = marker;
        root = marker.parent().parent();
    }

    /** Copies the data files and manifests that the target lacks. */
    void copyPayload() {
        Map<String, Long> present = sizes(root);
        List<Map.Entry<String, Long>> missing = sizes(move.source()).entrySet().stream()
                .filter(file -> !isMetadata(file.getKey()) && !file.getValue().equals(present.get(file.getKey())))
                .toList();
        COPIERS.forEach(missing.size(), i -> {
            String name = missing.get(i).getKey();
            if (goesOn()) {
                if (present.containsKey(name)) {
                    storage.delete(root.child(name));
                }
                copy(move.source().child(name), root.child(name));
            }
        });
    }

    /** Metadata is listed before the payload and copied after it, so that it names nothing that is missing. */
    void copyAll() {
        List<String> metadata = sizes(move.source()).keySet().stream()
                .filter(name -> isMetadata(name) && !name.startsWith(SchemaListing.DIRECTORY + "/."))
                .toList();
        copyPayload();
        // Paimon takes a directory for a table as soon as it has a schema.
        copyMetadata(metadata.stream().filter(name -> !isSchema(name)).toList());
        copyMetadata(metadata.stream().filter(MoveWork::isSchema).toList());
    }

    /** Deletes the marker's directory: first the schemas, and last the marker. */
    void purge() {
        List<String> names = sizes(root).keySet().stream()
                .filter(name -> !root.child(name).equals(marker))
                .toList();
        delete(names.stream().filter(MoveWork::isSchema).toList());
        delete(names.stream().filter(name -> !isSchema(name)).toList());
        if (stands()) {
            storage.deleteDirectory(root);
        }
    }

    boolean stands() {
        if (!move.isRecordedIn(storage, marker)) {
            isOver = true;
        }
        return !isOver;
    }

    private boolean goesOn() {
        if (System.nanoTime() - lastPulseNanos > PULSE_NANOS) {
            lastPulseNanos = System.nanoTime();
            if (stands()) {
                storage.replace(SchemaListing.pulseIn(root), new byte[0]);
            }
        }
        return !isOver;
    }

    private void delete(List<String> names) {
        for (int from = 0; from < names.size() && goesOn() && stands(); from += FILES_PER_DELETE) {
            storage.deleteAll(names.subList(from, Math.min(names.size(), from + FILES_PER_DELETE)).stream()
                    .map(root::child)
                    .toList());
        }
    }

    /** Overwrites nothing: if another process has finished this move, the table may have newer files. */
    private void copyMetadata(List<String> names) {
        if (stands()) {
            COPIERS.forEach(
                    names.size(),
                    i -> storage.readIfExists(move.source().child(names.get(i)))
                            .filter(content -> goesOn())
                            .ifPresent(content -> storage.createExclusively(root.child(names.get(i)), content)));
        }
    }

    /** A copy that fails is not closed, since that would make a part of the file appear. */
    private void copy(Location from, Location to) {
        try (InputFile input = storage.open(from)) {
            long size = input.sizeBytes();
            byte[] buffer = new byte[(int) Math.min(size, COPY_BYTES)];
            input.read(0, buffer, 0, buffer.length);
            OutputFile output = storage.create(to);
            output.write(buffer);
            for (long at = buffer.length; at < size; at += buffer.length) {
                if (!goesOn()) {
                    return;
                }
                int length = (int) Math.min(buffer.length, size - at);
                input.read(at, buffer, 0, length);
                output.write(buffer, 0, length);
            }
            output.close();
        } catch (TarnException e) {
            // An expiry or a commit that lost its race may have deleted the file.
            if (e.code() != ErrorCode.NOT_FOUND || storage.fileExists(from)) {
                throw e;
            }
        }
    }

    private Map<String, Long> sizes(Location directory) {
        Map<String, Long> sizes = new HashMap<>();
        storage.forEachFile(
                directory,
                file -> sizes.put(
                        file.location().path().substring(directory.path().length() + 1), file.sizeBytes()));
        return sizes;
    }

    private static boolean isMetadata(String name) {
        return METADATA.contains(name.substring(0, Math.max(0, name.indexOf('/'))));
    }

    private static boolean isSchema(String name) {
        return name.startsWith(SchemaListing.DIRECTORY + "/");
    }
}
