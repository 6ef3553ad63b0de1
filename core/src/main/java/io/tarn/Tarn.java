package io.tarn;

import io.tarn.catalog.Catalog;
import io.tarn.internal.catalog.Catalogs;
import io.tarn.internal.store.Environment;
import java.util.Map;

/** The entry point of the Java API. */
public final class Tarn {
    private Tarn() {}

    /**
     * Opens a catalog from Paimon's catalog options: {@code warehouse}, a local directory that is created when first
     * needed, and {@code table-default.KEY} for options of new tables.
     */
    public static Catalog catalog(Map<String, String> options) {
        return Catalogs.open(options, Environment.local());
    }
}
