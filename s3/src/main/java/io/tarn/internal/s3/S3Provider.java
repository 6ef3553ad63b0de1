package io.tarn.internal.s3;

import io.tarn.storage.Storage;
import io.tarn.storage.StorageProvider;
import java.util.Map;

/** Serves {@code s3://} and {@code s3a://}. */
public final class S3Provider implements StorageProvider {
    @Override
    public boolean serves(String scheme) {
        return scheme.equals("s3") || scheme.equals("s3a");
    }

    @Override
    public Storage open(String scheme, Map<String, String> catalogOptions) {
        return new S3Storage(new S3Settings(catalogOptions));
    }
}
