package io.tarn.internal.merge;

import io.tarn.data.BatchReader;
import java.util.function.Supplier;

/**
 * A sorted run that is not yet open.
 *
 * @param memoryBytes about how much heap reading it takes
 */
record RunSource(long memoryBytes, Supplier<BatchReader> open) {}
