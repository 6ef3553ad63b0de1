package io.tarn.storage;

import java.util.Map;

/** The way to a storage for any location. */
public final class Storages {
    private Storages() {}

    /**
     * A storage that picks its backend by each location's scheme. Plain paths and {@code file:} are local. Others come
     * from a {@link StorageProvider}, which is not loaded until a location needs it.
     */
    public static Storage open(Map<String, String> catalogOptions) {
        return new RoutingStorage(catalogOptions);
    }
}
