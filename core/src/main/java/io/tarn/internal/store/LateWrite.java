package io.tarn.internal.store;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.layout.Moves;
import io.tarn.internal.layout.SchemaListing;
import io.tarn.internal.snapshot.BranchStore;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A snapshot, schema or tag that was just stored, while its table may have been renamed or dropped. It then either went
 * along or lies alone in the old place.
 *
 * @param isUnder whether the root of a branch holds this very file
 */
public record LateWrite(TableStore store, Location file, java.util.function.Predicate<Location> isUnder) {
    /** Whether the table has the file, wherever the table is now. If not, the file is removed. */
    public boolean stands() {
        Storage storage = store.storage();
        Location table = store.paths().root();
        Location root = store.schemas().root();
        Moves moves = new Moves(storage);
        if (storage.renamesAtomically(table)) {
            return moves.isTable(root) || !removeStray();
        }
        SchemaListing listing = SchemaListing.of(storage, table);
        if (listing.isTable()) {
            return root.equals(table) || SchemaListing.of(storage, root).isTable() || !removeStray();
        }
        Optional<Location> target = moves.follow(listing);
        if (target.isPresent()) {
            boolean wentAlong = isUnder.test(
                    new BranchStore(storage, target.get()).root(store.name().branch()));
            if (wentAlong || moves.isTable(target.get())) {
                removeStray();
                return wentAlong;
            }
        } else if (!listing.hasLeft() && removeStray()) {
            // The purge did not see the file, so the copy before it did not either.
            return false;
        }
        removeStray();
        throw new TarnException(ErrorCode.COMMIT_UNKNOWN, store.name() + " was dropped or renamed at the same moment.");
    }

    private boolean removeStray() {
        Location root = store.schemas().root();
        boolean isStray = isUnder.test(root);
        // Hints that were written after the table had gone would keep its name from being used again.
        List<Location> strays = new ArrayList<>(store.snapshots().hints());
        if (isStray) {
            strays.add(file);
        }
        store.discard(strays);
        return isStray;
    }
}
