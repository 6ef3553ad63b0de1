package io.tarn.server.catalog;

import io.tarn.internal.store.Environment;
import io.tarn.server.access.Resource;
import java.util.Optional;

/** A catalog with its open storage. */
public record HostedCatalog(
        CatalogSettings settings, Environment environment, Optional<StorageCredentials> credentials) {
    public String name() {
        return settings.name();
    }

    public Resource resource() {
        return Resource.catalog(name());
    }

    void close() {
        credentials.ifPresent(StorageCredentials::close);
        environment.storage().close();
    }
}
