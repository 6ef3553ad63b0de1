package io.tarn.internal.layout;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * Moves and drops directories in one visible step on storage that cannot rename.
 *
 * <p>A move <i>claims</i> its target and copies the payload. Then it creates a <i>switch</i> in the source, exclusively,
 * and from that moment the table has left. The rest is copied, the claim is deleted and the source is purged. A drop
 * has only a switch and a purge. Whoever finds an abandoned move finishes it if it has switched, and otherwise
 * <i>vetoes</i> it by taking the place of its switch.
 */
record MarkedMoves(Storage storage) {
    private static final long POLL_NANOS = 50_000_000;

    /** {@code checkTarget} runs once the target is claimed, and throws unless it is free. */
    void move(Location source, Location target, Runnable checkTarget) {
        Move move = Move.of(SchemaListing.of(storage, source), target);
        MoveWork work = new MoveWork(storage, move, move.claimFile());
        try {
            if (!storage.createExclusively(move.claimFile(), move.content())) {
                throw new TarnException(
                        ErrorCode.ALREADY_EXISTS, "Another table is being put in " + target + ". Choose another name.");
            }
            checkTarget.run();
            work.copyPayload();
            if (!SchemaListing.of(storage, source).isTable() || !work.stands()) {
                throw overtaken(source);
            }
        } catch (TarnException e) {
            Moves.tidy(target, () -> abandon(move));
            throw e;
        }
        decide(move);
    }

    void drop(Location source) {
        SchemaListing listing = SchemaListing.of(storage, source);
        if (listing.hasLeft()) {
            settle(source);
        } else {
            decide(Move.of(listing, null));
        }
    }

    /** Waits for the move or drop that is under way in a directory, and ends it if it is abandoned. */
    void settle(Location root) {
        SchemaListing listing = SchemaListing.of(storage, root);
        Optional<Location> marker = listing.departure().or(listing::claim);
        marker.flatMap(file -> Move.read(storage, file)).ifPresent(move -> settle(move, marker.get()));
        if (marker.isPresent() || listing.hasPendingDeletion()) {
            while (SchemaListing.of(storage, root).hasPendingDeletion()) {
                LockSupport.parkNanos(POLL_NANOS);
            }
        }
    }

    /** The listing of a directory, once any table that has left for it has wholly arrived. */
    SchemaListing arrived(Location root) {
        SchemaListing listing = SchemaListing.of(storage, root);
        if (listing.claim().isEmpty()) {
            return listing;
        }
        Optional<Move> move = Move.read(storage, listing.claim().get());
        if (move.isPresent() && hasSwitched(move.get())) {
            awaitArrival(move.get());
        } else if (move.isPresent() && !listing.isTable()) {
            return listing;
        }
        return SchemaListing.of(storage, root);
    }

    void awaitArrival(Move move) {
        settle(move, move.claimFile());
    }

    private void settle(Move move, Location marker) {
        while (move.isRecordedIn(storage, marker)) {
            if (isAlive(move.source()) || (move.target() != null && isAlive(move.destination()))) {
                LockSupport.parkNanos(POLL_NANOS);
            } else if (survivesVeto(move)) {
                finish(move);
                return;
            } else {
                abandon(move);
                return;
            }
        }
    }

    private boolean isAlive(Location root) {
        return SchemaListing.of(storage, root).showsLife();
    }

    private void decide(Move move) {
        TarnException refusal = overtaken(move.source());
        boolean switched;
        try {
            switched = storage.createExclusively(move.switchFile(), move.content());
        } catch (TarnException e) {
            refusal = e;
            try {
                switched = survivesVeto(move);
            } catch (TarnException second) {
                throw Moves.unknown(move.source(), second);
            }
        }
        if (!switched) {
            Moves.tidy(move.source(), () -> abandon(move));
            throw refusal;
        }
        AtomicBoolean wasEmpty = new AtomicBoolean();
        Moves.tidy(move.source(), () -> wasEmpty.set(!finish(move)));
        if (wasEmpty.get()) {
            throw overtaken(move.source());
        }
    }

    /** Afterwards the move has either switched or never will. */
    private boolean survivesVeto(Move move) {
        return hasSwitched(move) || (!storage.createExclusively(move.switchFile(), new byte[0]) && hasSwitched(move));
    }

    private boolean hasSwitched(Move move) {
        return move.isRecordedIn(storage, move.switchFile());
    }

    /** Returns false if the switch came so late that a rival had already taken the table away. */
    private boolean finish(Move move) {
        boolean hadTable = move.target() == null || arrive(move);
        new MoveWork(storage, move, move.switchFile()).purge();
        return hadTable;
    }

    private boolean arrive(Move move) {
        MoveWork arrival = new MoveWork(storage, move, move.claimFile());
        if (!arrival.stands()) {
            return true;
        }
        arrival.copyAll();
        boolean isTable = SchemaListing.of(storage, move.destination()).isTable();
        if (!arrival.stands()) {
            return true;
        }
        if (isTable) {
            arrival.release();
        } else {
            arrival.purge();
        }
        return isTable;
    }

    /** Schemas are copied only after the switch, so any in the target are another table's. */
    private void abandon(Move move) {
        if (move.target() == null || !move.isRecordedIn(storage, move.claimFile())) {
            return;
        }
        SchemaListing target = SchemaListing.of(storage, move.destination());
        MoveWork work = new MoveWork(storage, move, move.claimFile());
        if (target.isTable() || target.hasLeft()) {
            work.release();
        } else {
            work.purge();
        }
    }

    private static TarnException overtaken(Location source) {
        return new TarnException(
                ErrorCode.COMMIT_CONFLICT,
                "Nothing was changed: another process renamed or dropped " + source
                        + " meanwhile, or took its new name. Look again.");
    }
}
