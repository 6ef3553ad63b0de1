/**
 * CSV as RFC 4180 has it, in UTF-8, to and from column batches. An unquoted empty field is NULL.
 *
 * <p>{@link io.tarn.internal.csv.CsvFile} reads the header and cuts the rest into chunks of whole rows, looking at
 * quotes alone. Chunks are then split into cells and parsed on any thread. Lines are counted only for an error.
 */
package io.tarn.internal.csv;
