package io.tarn.internal.snapshot;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonFile;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** The last step that each job of an engine committed. It is asked once that step's snapshot has expired. Thread-safe. */
public final class StreamStore {
    /** The identifier of a batch job's only step. */
    public static final long WHOLE_JOB = Long.MAX_VALUE;

    /** Each batch job leaves a record, so these go with the orphans. A stream may be restored at any age. */
    public static final Pattern BATCH_RECORD = Pattern.compile("stream-batch-[-\\p{XDigit}]{36}");

    private static final String IDENTIFIER = "commitIdentifier";
    private static final String SNAPSHOT = "snapshot";

    private final Storage storage;
    private final NamedFiles files;

    public record LastStep(long identifier, long snapshotId) {}

    public StreamStore(Storage storage, Location branchRoot) {
        this.storage = storage;
        files = new NamedFiles(storage, branchRoot, "stream");
    }

    public Optional<LastStep> find(String commitUser, long identifier) {
        Location file = locate(commitUser, identifier);
        return storage.readIfExists(file)
                .map(content -> JsonFile.read(
                        file, content, 1, json -> new LastStep(json.number(IDENTIFIER), json.number(SNAPSHOT))));
    }

    public void write(Snapshot step) {
        Location file = locate(step.commitUser(), step.commitIdentifier());
        storage.replace(file, Json.writeIndented(Map.of(IDENTIFIER, step.commitIdentifier(), SNAPSHOT, step.id())));
        storage.sync(file.parent().parent(), List.of(file));
    }

    /** Records the streams' steps among snapshots that are to expire, in case a job died before it could. */
    public void keep(List<Snapshot> oldestFirst) {
        Map<String, Snapshot> lastSteps = new HashMap<>();
        for (Snapshot snapshot : oldestFirst) {
            if (snapshot.isByTarn()
                    && snapshot.commitIdentifier() != WHOLE_JOB
                    && snapshot.commitKind() != CommitKind.COMPACT) {
                lastSteps.put(snapshot.commitUser(), snapshot);
            }
        }
        lastSteps.forEach((user, step) -> {
            if (find(user, step.commitIdentifier()).map(LastStep::snapshotId).orElse(0L) < step.id()) {
                write(step);
            }
        });
    }

    /** A commit user may be any text. */
    private Location locate(String commitUser, long identifier) {
        return files.locate((identifier == WHOLE_JOB ? "batch-" : "")
                + UUID.nameUUIDFromBytes(commitUser.getBytes(StandardCharsets.UTF_8)));
    }
}
