package io.tarn.storage;

import java.util.Map;

/** A kind of storage in a jar of its own, found by {@link java.util.ServiceLoader}. Loading one must be cheap. */
public interface StorageProvider {
    /** Whether this serves a URI scheme, given in lower case. */
    boolean serves(String scheme);

    /** Whether this is asked only when no other provider serves a scheme. */
    default boolean isFallback() {
        return false;
    }

    /** A storage for all locations of one scheme. */
    Storage open(String scheme, Map<String, String> catalogOptions);
}
