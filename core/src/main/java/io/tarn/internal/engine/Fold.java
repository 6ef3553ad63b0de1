package io.tarn.internal.engine;

import io.tarn.data.Vector;

/** Merges one column. Not thread-safe; reuses its memory. */
interface Fold {
    /**
     * The merged value of every key, valid until the next call. Where a NOT NULL column would become null, it keeps the
     * newest version's value.
     *
     * @throws Contested.Failure if some key's values cannot be merged
     */
    Vector apply(Vector values, Contested contested, Lane lane);
}
