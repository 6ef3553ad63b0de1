package io.tarn.catalog;

import io.tarn.storage.Location;
import io.tarn.testing.CatalogContract;
import io.tarn.testing.MemoryObjects;
import java.util.Map;

final class ObjectStoreCatalogTest extends CatalogContract {
    private final Location bucket = MemoryObjects.newBucket();

    @Override
    protected Location storageRoot() {
        return bucket;
    }

    @Override
    protected Map<String, String> newCatalog() {
        return Map.of("warehouse", warehouse().path());
    }
}
