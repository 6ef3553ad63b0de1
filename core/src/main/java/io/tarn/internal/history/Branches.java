package io.tarn.internal.history;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.cleanup.Release;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.internal.layout.Moves;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.snapshot.TagStore;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes and removes branches. Each appears and disappears in one step. */
public record Branches(TableStore store) {

    /** Starts a branch from a tag of the store's branch, or else empty with its schemas. */
    public void create(String name, @Nullable String tagName) {
        checkName(name);
        Storage storage = store.storage();
        Location root = store.branches().root(name);
        refuseTaken(name, root);
        Tag tag = tagName == null ? null : store.tags().read(tagName);
        Location draft = root.parent().child("." + Uuids.next());
        try {
            fill(draft, tag);
            exclusively(() -> new Moves(storage).move(draft, root));
        } catch (TarnException e) {
            if (e.code() != ErrorCode.COMMIT_UNKNOWN) {
                refuseTaken(name, root);
            }
            throw e;
        } finally {
            new Moves(storage).discard(draft);
        }
        // A cleanup that removes the tag after this check will see the branch.
        if (tag != null && !stillStands(tag, name)) {
            remove(root);
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "Cannot branch from the tag '" + tagName + "' of " + store.name()
                            + ": it has just been deleted or moved.");
        }
    }

    /** Refuses a name that no new branch may have. */
    public static void checkName(String name) {
        if (name.equalsIgnoreCase(TableName.MAIN_BRANCH) || name.matches("\\d+") || name.contains("$")) {
            throw TarnException.invalidArgument("A branch cannot be called '" + name
                    + "'. Choose a name that is not 'main', not a number, and has no $.");
        }
    }

    /** Deletes a branch, and the files that only it used. */
    public void delete(String name) {
        Location root = other(name);
        SnapshotStore snapshots = new SnapshotStore(store.storage(), root);
        List<Snapshot> removed = new ArrayList<>();
        List<Snapshot> untagged = new ArrayList<>();
        try {
            Arrays.stream(snapshots.ids()).forEach(id -> snapshots.find(id).ifPresent(removed::add));
            new TagStore(store.storage(), root).list().forEach(tag -> untagged.add(tag.snapshot()));
        } catch (TarnException e) {
            // A damaged branch stops every cleanup, so it must be possible to give it up.
            if (e.code() != ErrorCode.CORRUPT_FILE) {
                throw e;
            }
        }
        remove(root);
        Release.files(store, removed, untagged);
    }

    public void rename(String name, String newName) {
        checkName(newName);
        Location source = other(name);
        Location target = store.branches().root(newName);
        refuseTaken(newName, target);
        exclusively(() -> new Moves(store.storage()).move(source, target));
    }

    /** The root of an existing branch that is neither the main one nor the store's own. */
    public Location other(String name) {
        if (name.equals(TableName.MAIN_BRANCH) || name.equals(store.name().branch())) {
            throw TarnException.invalidArgument(
                    "The branch '" + name + "' cannot be used for this on " + store.name() + ". Name another.");
        }
        if (!store.branches().list().containsKey(name)) {
            throw store.branches().missing(name);
        }
        return store.branches().root(name);
    }

    private boolean stillStands(Tag tag, String branch) {
        try {
            return store.tags().find(tag.name()).map(Tag::snapshot).equals(Optional.of(tag.snapshot()));
        } catch (TarnException e) {
            throw new TarnException(
                    ErrorCode.COMMIT_UNKNOWN,
                    "The branch '" + branch + "' of " + store.name()
                            + " was made, but its tag could not be read again; check the table. " + e.getMessage(),
                    e);
        }
    }

    private void fill(Location root, @Nullable Tag tag) {
        Storage storage = store.storage();
        SchemaStore schemas = new SchemaStore(storage, root);
        for (long id : store.schemas().ids()) {
            if (tag == null || id <= tag.snapshot().schemaId()) {
                storage.createExclusively(
                        schemas.location(id), storage.read(store.schemas().location(id)));
            }
        }
        if (tag != null) {
            new TagStore(storage, root).create(tag);
            SnapshotStore snapshots = new SnapshotStore(storage, root);
            snapshots.restore(tag.snapshot());
            snapshots.refreshHints();
        }
    }

    private void refuseTaken(String name, Location root) {
        if (!new Moves(store.storage()).isFree(root)) {
            throw new TarnException(
                    ErrorCode.ALREADY_EXISTS,
                    store.name() + " already has a branch '" + name + "'. Choose another name.");
        }
    }

    private void remove(Location root) {
        exclusively(() -> new Moves(store.storage()).remove(root));
    }

    private void exclusively(Runnable change) {
        store.environment().publisher().exclusively(store, () -> {
            change.run();
            return true;
        });
    }
}
