package io.tarn.internal.engine;

/** What one version of a key does to a column's running value. A step is late if its sequence group is further on. */
enum Step {
    SKIP,
    /** The running value becomes the version's. */
    SEED,
    ADD,
    /** Adds with the operands swapped. */
    ADD_LATE,
    RETRACT,
    RETRACT_LATE,
    /** Seeds, then retracts. */
    RETRACT_OLDEST
}
