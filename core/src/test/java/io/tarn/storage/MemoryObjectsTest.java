package io.tarn.storage;

import io.tarn.testing.MemoryObjects;
import io.tarn.testing.StorageContract;

final class MemoryObjectsTest extends StorageContract {
    private final Location root = MemoryObjects.newBucket().child("root");

    @Override
    protected Storage storage() {
        return new MemoryObjects();
    }

    @Override
    protected Location root() {
        return root;
    }

    @Override
    protected boolean renamesAtomically() {
        return false;
    }
}
