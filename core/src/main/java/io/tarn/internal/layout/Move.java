package io.tarn.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to move a directory, as its markers record it.
 *
 * @param slot the number of the switch that decides it
 * @param target absent for a drop
 */
record Move(String id, long slot, Location source, @Nullable Location target) {
    static Move of(SchemaListing source, @Nullable Location target) {
        return new Move(Uuids.next(), source.freeSlot(), source.root(), target);
    }

    /** None if the marker is gone, or is a veto. */
    static Optional<Move> read(Storage storage, Location marker) {
        return storage.readIfExists(marker)
                .filter(content -> content.length > 0)
                .map(content -> {
                    String[] lines = new String(content, UTF_8).split("\n", -1);
                    if (lines.length != 4 || NumberedFiles.parse(lines[1]) < 0) {
                        throw TarnException.corruptFile(marker, "it records no rename or drop", null);
                    }
                    return new Move(
                            lines[0],
                            NumberedFiles.parse(lines[1]),
                            new Location(lines[2]),
                            lines[3].isEmpty() ? null : new Location(lines[3]));
                });
    }

    byte[] content() {
        return String.join("\n", id, String.valueOf(slot), source.path(), target == null ? "" : target.path())
                .getBytes(UTF_8);
    }

    Location switchFile() {
        return SchemaListing.switchIn(source, slot);
    }

    Location claimFile() {
        return SchemaListing.claimIn(destination());
    }

    Location destination() {
        return Objects.requireNonNull(target);
    }

    boolean isRecordedIn(Storage storage, Location marker) {
        return read(storage, marker).filter(this::equals).isPresent();
    }
}
