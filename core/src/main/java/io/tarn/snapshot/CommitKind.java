package io.tarn.snapshot;

/** What a snapshot did to its table. */
public enum CommitKind {
    /** Added rows. */
    APPEND,
    /** Rewrote files without changing rows. */
    COMPACT,
    /** Replaced or removed rows by deleting their files. */
    OVERWRITE,
    /** Recorded statistics. */
    ANALYZE
}
