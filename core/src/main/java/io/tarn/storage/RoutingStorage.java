package io.tarn.storage;

import io.tarn.error.TarnException;
import java.util.Comparator;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/** Passes each call to the storage of its location's scheme. */
final class RoutingStorage extends DelegatingStorage {
    private final Map<String, String> options;
    private final Storage local = new LocalStorage();
    private final Map<String, Storage> remote = new ConcurrentHashMap<>();

    RoutingStorage(Map<String, String> options) {
        this.options = Map.copyOf(options);
    }

    @Override
    protected Storage of(Location location) {
        if (location.isLocal()) {
            return local;
        }
        if (location.hasPassword()) {
            throw TarnException.invalidArgument(
                    "Cannot use " + location + ": a location must not hold credentials. Pass them as catalog options.");
        }
        return remote.computeIfAbsent(
                location.scheme(), scheme -> providerOf(location).open(scheme, options));
    }

    private static StorageProvider providerOf(Location location) {
        String scheme = location.scheme();
        return ServiceLoader.load(StorageProvider.class, StorageProvider.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .filter(provider -> provider.serves(scheme))
                .min(Comparator.comparing(StorageProvider::isFallback))
                .orElseThrow(() -> TarnException.unsupported("Cannot reach " + location + ": nothing here serves "
                        + scheme + "://. Add " + (scheme.startsWith("s3") ? "tarn-s3" : "tarn-hadoop")
                        + ".jar and its dependencies to the class path."));
    }

    @Override
    public void renewCredentials(Map<String, String> catalogOptions) {
        remote.values().forEach(storage -> storage.renewCredentials(catalogOptions));
    }

    @Override
    public void close() {
        remote.values().forEach(Storage::close);
        remote.clear();
    }
}
