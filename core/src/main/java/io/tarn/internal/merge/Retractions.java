package io.tarn.internal.merge;

/** What becomes of a key whose newest version deletes it. */
public enum Retractions {
    /** The key is left out. Right when no older version can exist elsewhere. */
    DROP,
    /** The retraction is passed on, to hide older versions that were not merged. */
    KEEP
}
