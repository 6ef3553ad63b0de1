/** Snapshot files, and the hints that save listing them. */
package io.tarn.internal.snapshot;
