package io.tarn.internal.snapshot;

import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.time.Duration;
import java.time.Instant;

/** Empty files by which work under way asks a server not to compact a branch. Each counts for a time after it was last written. */
public final class HoldStore {
    public static final Duration LEASE = Duration.ofMinutes(3);

    private final Storage storage;
    private final NamedFiles files;

    public HoldStore(Storage storage, Location branchRoot) {
        this.storage = storage;
        files = new NamedFiles(storage, branchRoot, "hold");
    }

    public Location locate(String name) {
        return files.locate(name);
    }

    /** Whether any hold counts. Those that have lapsed are deleted. */
    public boolean isHeld(Instant now) {
        long oldestMillis = now.minus(LEASE).toEpochMilli();
        boolean isHeld = false;
        for (FileStatus file : files.list().values()) {
            if (file.modifiedMillis() >= oldestMillis) {
                isHeld = true;
            } else {
                storage.delete(file.location());
            }
        }
        return isHeld;
    }
}
