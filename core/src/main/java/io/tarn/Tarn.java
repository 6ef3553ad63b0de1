package io.tarn;

import io.tarn.catalog.Catalog;
import io.tarn.error.TarnException;
import java.util.Map;

/** The entry point of the Java API. */
public final class Tarn {
    private Tarn() {}

    /** Opens a catalog from Paimon's catalog options; {@code warehouse} is the only one required. */
    public static Catalog catalog(Map<String, String> options) {
        throw TarnException.unsupported("No catalog is available for " + options.keySet() + ".");
    }
}
