/**
 * CSV to and from column batches. Rows are found by following quotes alone, and are then split into cells and parsed.
 *
 * <p>{@link io.tarn.internal.csv.CsvFormat} serves format tables, whose options give the dialect. {@link
 * io.tarn.internal.csv.CsvFile} serves loads: it finds the dialect, the header and the notation of numbers and dates.
 */
package io.tarn.internal.csv;
