package io.tarn;

import io.tarn.catalog.Catalog;
import io.tarn.internal.catalog.Catalogs;
import io.tarn.internal.store.Environment;
import io.tarn.storage.Storages;
import java.util.Map;

/** The entry point of the Java API. */
public final class Tarn {
    private Tarn() {}

    /** Opens a catalog from Paimon's catalog options, such as {@code warehouse}, {@code metastore} and {@code uri}. */
    public static Catalog catalog(Map<String, String> options) {
        return Catalogs.open(options, Environment.on(Storages.open(options)));
    }
}
