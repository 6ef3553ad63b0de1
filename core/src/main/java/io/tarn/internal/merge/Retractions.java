package io.tarn.internal.merge;

import io.tarn.internal.engine.Merged;

/** What becomes of a key whose newest version deletes it. */
public enum Retractions {
    /** The key is left out. Right when no older version can be read elsewhere. */
    DROP,
    /** The retraction is passed on, to hide older versions that were not merged. */
    KEEP,
    /** The same, and an addition keeps its exact kind, which takes reading every file's kinds. */
    AUDIT;

    public Merged applyTo(Merged merged) {
        return this == DROP ? merged.withoutRetractions() : merged;
    }
}
