package io.tarn.internal.layout;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/**
 * Makes the directory of a table or branch move or disappear in one step: by a rename, or where storage has none, by
 * {@link MarkedMoves}. Only a failure with the code {@code COMMIT_UNKNOWN} leaves it open whether the step was taken.
 */
public record Moves(Storage storage) {
    /** Whether a directory holds a table or a branch. One that is arriving is waited for. */
    public boolean isTable(Location root) {
        if (!storage.renamesAtomically(root)) {
            return new MarkedMoves(storage).arrived(root).isTable();
        }
        return storage.fileExists(root.child(SchemaListing.DIRECTORY).child(SchemaListing.SCHEMA_PREFIX + 0))
                || SchemaListing.of(storage, root).isTable();
    }

    /**
     * Whether a directory can take a new table. Empty directories and hidden files, which a failed write can leave, do
     * not count, and what a move or drop has left is cleared away.
     */
    public boolean isFree(Location root) {
        if (!storage.renamesAtomically(root)) {
            new MarkedMoves(storage).settle(root);
        }
        return !holdsFiles(root);
    }

    /** Moves a directory to one that was just free. Of two rivals one wins. */
    public void move(Location source, Location target) {
        if (storage.renamesAtomically(source)) {
            storage.createDirectory(target.parent());
            clearLeftovers(target);
            rename(source, target);
            return;
        }
        new MarkedMoves(storage).move(source, target, () -> {
            SchemaListing listing = SchemaListing.of(storage, target);
            if (listing.isTable() || listing.hasLeft()) {
                throw new TarnException(
                        ErrorCode.ALREADY_EXISTS,
                        "Another table has just been put in " + target + ". Choose another name.");
            }
        });
    }

    /** Deletes a directory, if it is there. A crash leaves it whole or gone. */
    public void remove(Location root) {
        if (!storage.exists(root)) {
            return;
        }
        if (storage.renamesAtomically(root)) {
            Location hidden = root.parent().child(".dropped-" + Uuids.next());
            rename(root, hidden);
            discard(hidden);
        } else {
            new MarkedMoves(storage).drop(root);
        }
    }

    /** Deletes a hidden directory of the caller's own, unless a move still needs it. Throws nothing. */
    public void discard(Location hidden) {
        tidy(hidden, () -> {
            if (storage.renamesAtomically(hidden)
                    || !SchemaListing.of(storage, hidden).hasLeft()) {
                storage.deleteDirectory(hidden);
            }
        });
    }

    /** Where the table of a listing has gone, once it has arrived there. None if it has not left, or was dropped. */
    public Optional<Location> follow(SchemaListing listing) {
        Optional<Move> move = listing.departure()
                .flatMap(marker -> Move.read(storage, marker))
                .filter(found -> found.target() != null);
        move.ifPresent(new MarkedMoves(storage)::awaitArrival);
        return move.map(Move::destination);
    }

    /** Removes empty directories and hidden files, and fails at anything else. */
    public void clearLeftovers(Location directory) {
        for (FileStatus entry : storage.list(directory)) {
            if (entry.directory()) {
                clearLeftovers(entry.location());
            } else if (isHidden(entry)) {
                storage.delete(entry.location());
            }
        }
        storage.delete(directory);
    }

    public static boolean isHidden(FileStatus entry) {
        return entry.location().name().startsWith(".");
    }

    private void rename(Location source, Location target) {
        try {
            storage.renameDirectory(source, target);
        } catch (TarnException e) {
            boolean mayHaveMoved;
            try {
                mayHaveMoved = !storage.exists(source) && storage.exists(target);
            } catch (TarnException second) {
                e.addSuppressed(second);
                mayHaveMoved = true;
            }
            throw mayHaveMoved ? unknown(source, e) : e;
        }
    }

    private boolean holdsFiles(Location directory) {
        return storage.list(directory).stream()
                .anyMatch(entry -> entry.directory() ? holdsFiles(entry.location()) : !isHidden(entry));
    }

    static TarnException unknown(Location source, TarnException cause) {
        return new TarnException(
                ErrorCode.COMMIT_UNKNOWN,
                "What was in " + source + " may or may not have been moved or dropped; look before repeating this. "
                        + cause.getMessage(),
                cause);
    }

    /** Does work that changes no outcome, so that a second failure is only logged. */
    static void tidy(Location directory, Runnable work) {
        try {
            work.run();
        } catch (TarnException first) {
            try {
                work.run();
            } catch (TarnException second) {
                LoggerFactory.getLogger(Moves.class)
                        .warn("Files were left behind in {}. {}", directory, second.getMessage());
            }
        }
    }
}
