package io.tarn.internal.catalog;

/**
 * A metastore's record of which snapshot is about to be written, for storage without an atomic create. Unlike a lock it
 * never passes to another writer: they write the claimed bytes, so a holder that wakes up late only repeats them.
 */
public interface SnapshotClaims {
    /** Stores the content unless the key has one, and returns what the key then has. */
    String claim(String key, String content);

    /** Removes the claim, if the key still has this content. */
    void release(String key, String content);
}
