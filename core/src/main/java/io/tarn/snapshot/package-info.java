/** A table's history: one snapshot for each commit. */
package io.tarn.snapshot;
