package io.tarn.internal.cleanup;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.layout.NumberedFiles;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.snapshot.TagStore;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import io.tarn.storage.Location;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Finds every snapshot and tag of every branch, and saves their files. Whatever it cannot read stops the cleanup. */
final class Keepers {
    private static final int MAX_PASSES = 20;

    private final TableStore store;
    private final Garbage garbage;
    private final Usage usage;
    private final long firstKeptId;
    private boolean sawChange;

    Keepers(TableStore store, Garbage garbage) {
        this(store, garbage, 0);
    }

    /** Passes over the snapshots of the store's own branch that precede {@code firstKeptId}. */
    Keepers(TableStore store, Garbage garbage, long firstKeptId) {
        this.store = store;
        this.garbage = garbage;
        this.firstKeptId = firstKeptId;
        usage = new Usage(store, garbage);
    }

    /** Strikes out of the garbage what is needed now. Another call reads only the manifests of what is new. */
    void rescue() {
        try {
            for (int pass = 0; pass < MAX_PASSES; pass++) {
                sawChange = false;
                // In the order in which files are handed on: from a snapshot to a tag, and from there to a branch.
                keepBranch(TableName.MAIN_BRANCH);
                store.branches().list().keySet().forEach(this::keepBranch);
                if (!sawChange) {
                    return;
                }
            }
        } catch (TarnException e) {
            throw e.at("No file of " + store.name() + " was deleted");
        }
        throw new TarnException(
                ErrorCode.COMMIT_CONFLICT,
                "No file of " + store.name()
                        + " was deleted: its snapshots kept expiring while they were read. Try again.");
    }

    private void keepBranch(String branch) {
        Location root = store.branches().root(branch);
        boolean isOwn = branch.equals(store.name().branch());
        refuseLongChangelog(root, isOwn);
        SnapshotStore snapshots = new SnapshotStore(store.storage(), root);
        if (!isOwn || !keepEnds(snapshots)) {
            long[] ids = snapshots.checkedIds();
            for (int i = 0; i < ids.length && !garbage.isEmpty(); i++) {
                if (!isOwn || ids[i] >= firstKeptId) {
                    keepSnapshot(snapshots, ids[i], i == 0);
                }
            }
        }
        TagStore tags = new TagStore(store.storage(), root);
        for (String name : tags.names()) {
            keep(() -> tags.find(name).map(Tag::snapshot), usage::keepRows);
        }
    }

    /**
     * In one line of commits, a file of an expiring snapshot that any later one uses is used by the first that stays. So
     * an expiry need not read them all, unless a fast-forward may have joined two lines.
     */
    private boolean keepEnds(SnapshotStore snapshots) {
        if (firstKeptId == 0
                || store.branches().everExisted()
                || snapshots.find(firstKeptId).isEmpty()) {
            return false;
        }
        keepSnapshot(snapshots, firstKeptId, true);
        keep(snapshots::latest, usage::keepRows);
        return true;
    }

    private void keepSnapshot(SnapshotStore snapshots, long id, boolean isFirst) {
        keep(() -> snapshots.find(id), snapshot -> {
            usage.keepRows(snapshot);
            usage.keepChangelog(snapshot, isFirst);
        });
    }

    /** A file may be missing only because its user went meanwhile. What took its place is found by another pass. */
    private void keep(Supplier<Optional<Snapshot>> find, Consumer<Snapshot> keepFiles) {
        Optional<Snapshot> found = find.get();
        sawChange |= found.isEmpty();
        try {
            found.ifPresent(keepFiles);
        } catch (TarnException e) {
            if (e.code() != ErrorCode.NOT_FOUND || find.get().equals(found)) {
                throw e;
            }
            sawChange = true;
        }
    }

    private void refuseLongChangelog(Location root, boolean isOwn) {
        Location directory = root.child("changelog");
        Optional<String> sign = isOwn ? RetentionOptions.longerChangelog(store.options()) : Optional.empty();
        if (sign.isEmpty() && new NumberedFiles(store.storage(), directory, "changelog-").list().length > 0) {

            sign = Optional.of(directory.toString());
        }
        if (sign.isPresent()) {
            throw TarnException.unsupported("Tarn does not support changelogs that outlive their snapshots ("
                    + sign.get() + ") yet. Let Paimon clean up this table.");
        }
    }
}
