/**
 * Merge engines: what the versions of a key add up to. An engine sees rows and their {@code Versions}, and knows
 * nothing of files, so the same code runs at a flush, a read and a compaction.
 */
package io.tarn.internal.engine;
