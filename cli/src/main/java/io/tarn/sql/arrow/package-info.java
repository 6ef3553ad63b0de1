/**
 * Moves rows between Tarn's batches and Arrow's memory by bulk copies. {@link io.tarn.sql.arrow.ScanStream} offers a
 * scan as an Arrow stream, and {@link io.tarn.sql.arrow.ArrowBatchReader} reads an Arrow stream as batches.
 */
package io.tarn.sql.arrow;
