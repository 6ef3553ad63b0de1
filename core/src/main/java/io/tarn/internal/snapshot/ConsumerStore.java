package io.tarn.internal.snapshot;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonFile;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The files of one branch in which streaming readers record their progress. Thread-safe. */
public final class ConsumerStore {
    private static final String NEXT_SNAPSHOT = "nextSnapshot";

    private final Storage storage;
    private final NamedFiles files;

    /** A consumer, the first snapshot that it has yet to read, and when it last said so. */
    public record Position(String consumerId, long nextSnapshotId, long modifiedMillis) {}

    public ConsumerStore(Storage storage, Location branchRoot) {
        this.storage = storage;
        files = new NamedFiles(storage, branchRoot, "consumer");
    }

    /** In order of id. A file that cannot be read is an error, never a gap. */
    public List<Position> list() {
        List<Position> positions = new ArrayList<>();
        files.list()
                .forEach((id, status) -> load(status.location())
                        .ifPresent(next -> positions.add(new Position(id, next, status.modifiedMillis()))));
        return positions;
    }

    /** The first snapshot that a consumer has yet to read. */
    public OptionalLong find(String consumerId) {
        return load(files.locate(consumerId));
    }

    /** Records progress, durably and in one step. */
    public void write(String consumerId, long nextSnapshotId) {
        Location file = files.locate(consumerId);
        storage.replace(file, Json.writeIndented(Map.of(NEXT_SNAPSHOT, nextSnapshotId)));
        storage.sync(file.parent().parent(), List.of(file));
    }

    public void delete(String consumerId) {
        storage.delete(files.locate(consumerId));
    }

    /** Deletes a consumer that must exist, even if its file cannot be read. */
    public void deleteExisting(String consumerId) {
        if (!storage.fileExists(files.locate(consumerId))) {
            throw files.missing(consumerId);
        }
        delete(consumerId);
    }

    private OptionalLong load(Location file) {
        Optional<byte[]> content = storage.readIfExists(file);
        return content.isEmpty()
                ? OptionalLong.empty()
                : OptionalLong.of(JsonFile.read(file, content.get(), 1, json -> json.number(NEXT_SNAPSHOT)));
    }
}
