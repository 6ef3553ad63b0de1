package io.tarn.server.catalog;

import io.tarn.error.TarnException;
import io.tarn.storage.DelegatingStorage;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;

/** Storage that reaches one table's directory only, whatever a request, an option or a manifest names. */
final class ConfinedStorage extends DelegatingStorage {
    private final Storage storage;
    private final Location root;

    ConfinedStorage(Storage storage, Location root) {
        this.storage = storage;
        this.root = root;
    }

    @Override
    protected Storage of(Location location) {
        if (!Places.contains(root, location)) {
            throw TarnException.invalidArgument("The table names " + location
                    + ", which is outside its directory. The server touches nothing there.");
        }
        return storage;
    }
}
