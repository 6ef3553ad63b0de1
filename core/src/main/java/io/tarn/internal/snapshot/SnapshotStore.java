package io.tarn.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.JsonFile;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.layout.NumberedFiles;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A table's snapshot files. Thread-safe. Every answer comes from storage, because a rollback gives an id to another
 * snapshot; only the parsing of the newest file is saved.
 */
public final class SnapshotStore {
    /** A hint lags by a commit or two when writers race. Further behind, one listing is cheaper than more probes. */
    private static final int MAX_PROBES = 4;

    private final Storage storage;
    private final Location table;
    private final NumberedFiles files;
    private final Location latestHint;
    private final Location earliestHint;
    private final @Nullable Supplier<Optional<Snapshot>> keeper;
    private volatile @Nullable Parsed lastParsed;
    private volatile long lastPublishedId;

    /** The last snapshot that this object published and then saw follow its predecessor. */
    private volatile @Nullable Snapshot lastInLine;

    private record Parsed(ByteBuffer content, Snapshot snapshot) {}

    public SnapshotStore(Storage storage, Location table) {
        this(storage, table, null);
    }

    /** With a keeper, such as a catalog's server, that is asked for the latest snapshot, since the files may lag behind it. */
    public SnapshotStore(Storage storage, Location table, @Nullable Supplier<Optional<Snapshot>> keeper) {
        this.keeper = keeper;
        this.storage = storage;
        this.table = table;
        files = new NumberedFiles(storage, table.child("snapshot"), "snapshot-");
        latestHint = files.directory().child("LATEST");
        earliestHint = files.directory().child("EARLIEST");
    }

    /** The snapshot that was the newest at some moment of this call. Usually takes three requests. */
    public Optional<Snapshot> latest() {
        return keeper != null ? keeper.get() : latestAs(this::find);
    }

    /** The newest snapshot's file, as a function reads it by id. That gives nothing for a file that has gone. */
    public <T> Optional<T> latestAs(LongFunction<Optional<T>> read) {
        Optional<T> found = followHint(read);
        long vanished = -1;
        while (found.isEmpty()) {
            long[] ids = files.list();
            if (ids.length == 0) {
                break;
            }
            long newest = ids[ids.length - 1];
            if (newest == vanished) {
                throw TarnException.corruptFile(files.file(newest), "it is listed but cannot be opened", null);
            }
            vanished = newest;
            found = read.apply(newest);
        }
        return found;
    }

    /** The successor is probed first: if it is absent because it expired, so is the snapshot before it. */
    private <T> Optional<T> followHint(LongFunction<Optional<T>> read) {
        long hinted = readHint(latestHint);
        for (long id = hinted; hinted > 0 && id < hinted + MAX_PROBES; id++) {
            if (!storage.fileExists(files.file(id + 1))) {
                return read.apply(id);
            }
        }
        return Optional.empty();
    }

    private long readHint(Location hint) {
        Optional<byte[]> content = storage.readIfExists(hint);
        return content.isEmpty() ? -1 : NumberedFiles.parse(new String(content.get(), UTF_8).strip());
    }

    /** The oldest snapshot that is kept. */
    public Optional<Snapshot> earliest() {
        long hinted = readHint(earliestHint);
        Optional<Snapshot> found =
                hinted > 0 && !storage.fileExists(files.file(hinted - 1)) ? find(hinted) : Optional.empty();
        if (found.isEmpty()) {
            long[] ids = ids();
            for (int i = 0; found.isEmpty() && i < ids.length; i++) {
                found = find(ids[i]);
            }
        }
        return found;
    }

    /** The ids of all snapshots, ascending. */
    public long[] ids() {
        return files.list();
    }

    /** Like {@link #ids}, but fails if the hint shows that the newest snapshots were lost, not rolled back. */
    public long[] checkedIds() {
        long hinted = readHint(latestHint);
        long[] ids = ids();
        if (hinted > (ids.length == 0 ? 0 : ids[ids.length - 1]) && readHint(latestHint) == hinted) {
            throw TarnException.corruptFile(files.file(hinted), "LATEST names it, but it is missing", null);
        }
        return ids;
    }

    /** The oldest snapshot after an id. */
    public Optional<Snapshot> after(long id) {
        return find(id + 1).or(() -> first(snapshot -> snapshot.id() > id));
    }

    /** The last snapshot committed at or before a time. */
    public Optional<Snapshot> lastAtOrBefore(long timeMillis) {
        return SnapshotSearch.of(this, snapshot -> snapshot.timeMillis() > timeMillis)
                .lastBefore();
    }

    /** The first snapshot committed at or after a time. */
    public Optional<Snapshot> firstAtOrAfter(long timeMillis) {
        return first(snapshot -> snapshot.timeMillis() >= timeMillis);
    }

    /** The first snapshot with at least this watermark. */
    public Optional<Snapshot> firstReaching(long watermark) {
        return first(snapshot -> snapshot.watermark() != null && snapshot.watermark() >= watermark);
    }

    /** The newest snapshot that a compaction made. */
    public Optional<Snapshot> lastCompaction() {
        Optional<Snapshot> found = latest();
        while (found.isPresent() && found.get().commitKind() != CommitKind.COMPACT) {
            found = find(found.get().id() - 1);
        }
        return found;
    }

    private Optional<Snapshot> first(Predicate<Snapshot> reached) {
        return SnapshotSearch.of(this, reached).first();
    }

    /** Deletes only the snapshot's own file. The ids that remain must have no gap. */
    public void delete(long id) {
        storage.delete(files.file(id));
    }

    public void hintEarliest(long id) {
        writeHint(earliestHint, id);
    }

    /**
     * Comes before the deletion of the snapshots after an id, because Paimon breaks on a hint that is too high. Across a
     * gap the hint would be believed too early, so there it is removed instead.
     */
    public void lowerLatest(long id) {
        if (storage.fileExists(files.file(id)) && storage.fileExists(files.file(id + 1))) {
            storage.replace(latestHint, String.valueOf(id).getBytes(UTF_8));
        } else {
            storage.delete(latestHint);
        }
        syncDeletions();
    }

    /** Writes both hints from a listing. */
    public void refreshHints() {
        long[] ids = ids();
        if (ids.length > 0) {
            writeHint(earliestHint, ids[0]);
            writeHint(latestHint, ids[ids.length - 1]);
        }
    }

    /** Makes sure that deleted snapshots do not come back after a power cut. */
    public void syncDeletions() {
        if (storage.exists(files.directory())) {
            storage.sync(files.directory(), List.of(files.directory()));
        }
    }

    /** Stores a snapshot that was published before, durably, in the place of any with its id. */
    public void restore(Snapshot snapshot) {
        Location file = files.file(snapshot.id());
        storage.replace(file, SnapshotJson.write(snapshot));
        storage.sync(files.directory().parent(), List.of(file));
    }

    /** Whether a snapshot has neither expired nor lost its id to another. */
    public boolean holds(Snapshot snapshot) {
        return find(snapshot.id())
                .or(() -> keeper == null ? Optional.empty() : keeper.get())
                .filter(snapshot::equals)
                .isPresent();
    }

    /** Returns if a failure is only that a snapshot expired while its files were read, so that a newer one can be tried. */
    public void rethrowUnlessExpired(@Nullable Snapshot snapshot, TarnException failure) {
        if (failure.code() != ErrorCode.NOT_FOUND || snapshot == null || holds(snapshot)) {
            throw failure;
        }
    }

    /** The id that this object last published, or 0. */
    public long lastPublishedId() {
        return lastPublishedId;
    }

    public List<Location> hints() {
        return List.of(latestHint, earliestHint);
    }

    /** Records that a snapshot was published for this object by its keeper. */
    public void notePublished(long id) {
        lastPublishedId = id;
    }

    public Location location(long id) {
        return files.file(id);
    }

    public Optional<Snapshot> find(long id) {
        Location file = files.file(id);
        Optional<byte[]> content = storage.readIfExists(file);
        if (content.isEmpty()) {
            return Optional.empty();
        }
        Parsed parsed = lastParsed;
        if (parsed == null || !parsed.content().equals(ByteBuffer.wrap(content.get()))) {
            parsed = new Parsed(ByteBuffer.wrap(content.get()), SnapshotJson.read(file, content.get()));
            lastParsed = parsed;
        }
        return Optional.of(requireId(parsed.snapshot(), id));
    }

    /** The content of a snapshot's file, both as a snapshot and as the JSON that it was made from. */
    public <T> T parse(long id, byte[] content, BiFunction<Snapshot, JsonObject, T> both) {
        return JsonFile.read(
                files.file(id),
                content,
                SnapshotJson.VERSION,
                json -> both.apply(requireId(SnapshotJson.fromTree(json), id), json));
    }

    private Snapshot requireId(Snapshot snapshot, long id) {
        if (snapshot.id() != id) {
            throw TarnException.corruptFile(files.file(id), "it holds snapshot " + snapshot.id(), null);
        }
        return snapshot;
    }

    /** A snapshot that must exist. */
    public Snapshot read(long id) {
        Optional<Snapshot> found = find(id);
        if (found.isPresent()) {
            return found.get();
        }
        long[] ids = files.list();
        String start = "Cannot read snapshot " + id + " of " + table + ": ";
        if (ids.length == 0) {
            throw TarnException.notFound(start + "the table has no snapshots yet.");
        }
        long newest = ids[ids.length - 1];
        String problem =
                id > newest ? "it does not exist yet" : id > 0 && id < ids[0] ? "it has expired" : "it does not exist";
        throw TarnException.notFound(start + problem + ". Read one from " + ids[0] + " to " + newest + ".");
    }

    /**
     * Makes a snapshot the table's next, durably. After an exception it may or may not have been published.
     *
     * @return false if its id was taken, or its predecessor is gone; nothing was changed then
     */
    public boolean publish(Snapshot snapshot) {
        return publish(snapshot, SnapshotJson.write(snapshot));
    }

    /** Publishes a snapshot as another program spelled it. */
    public boolean publish(Snapshot snapshot, byte[] content) {
        long id = snapshot.id();
        // An id is free again once it has expired, and a snapshot published there would be lost behind newer ones.
        boolean followsKept = id == 1 ? files.list().length == 0 : storage.fileExists(files.file(id - 1));
        if (!followsKept || !storage.createExclusively(files.file(id), content)) {
            return false;
        }
        lastParsed = new Parsed(ByteBuffer.wrap(content), snapshot);
        lastPublishedId = id;
        if (!isOvertaken(snapshot)) {
            lastInLine = snapshot;
            writeHint(latestHint, id);
            if (id == 1) {
                writeHint(earliestHint, id);
            }
        }
        return true;
    }

    /** Whether the one before a new snapshot is gone and a later one exists, so that its id may have been used before. */
    public boolean isOvertaken(Snapshot snapshot) {
        long id = snapshot.id();
        return !snapshot.equals(lastInLine)
                && !storage.fileExists(files.file(id - 1))
                && Arrays.stream(ids()).anyMatch(other -> other > id);
    }

    private void writeHint(Location hint, long id) {
        try {
            storage.replace(hint, String.valueOf(id).getBytes(UTF_8));
        } catch (TarnException e) {
            // The commit stands, and readers check every hint.
            LoggerFactory.getLogger(SnapshotStore.class).warn("Could not update {}", hint, e);
        }
    }
}
