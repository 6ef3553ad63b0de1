package io.tarn.internal.s3;

import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.testing.Minio;
import io.tarn.testing.StorageContract;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

final class S3StorageTest extends StorageContract {
    private final Minio.Bucket bucket = Minio.newBucket();
    private final Storage storage = Storages.open(bucket.options());

    @Override
    protected Storage storage() {
        return storage;
    }

    @Override
    protected Location root() {
        return bucket.location().child("warehouse");
    }

    @Override
    protected boolean renamesAtomically() {
        return false;
    }

    @Override
    protected Map<String, String> options() {
        return bucket.options();
    }

    @AfterEach
    void close() {
        storage.close();
    }
}
