package io.tarn.internal.hadoop;

import io.tarn.storage.Storage;
import io.tarn.storage.StorageProvider;
import java.util.Map;

/** Serves the schemes that no other provider does. Whether Hadoop knows one shows on first use. */
public final class HadoopProvider implements StorageProvider {
    @Override
    public boolean serves(String scheme) {
        return true;
    }

    @Override
    public boolean isFallback() {
        return true;
    }

    @Override
    public Storage open(String scheme, Map<String, String> catalogOptions) {
        return new HadoopStorage(catalogOptions);
    }
}
