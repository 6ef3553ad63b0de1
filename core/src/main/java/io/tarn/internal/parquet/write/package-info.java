/**
 * Writes Parquet files from column batches.
 *
 * <p>{@code ParquetWriter} cuts rows into row groups and hands each column to a {@code ColumnWriter}. {@code FileSchema}
 * lists a column's scalar leaves. For each, a {@code LeafWriter} cuts pages from its {@code Levels} and a
 * {@code ValueEncoder}, and a {@code Chunk} compresses and holds them until the row group ends. {@code Footer} writes the
 * page indexes and the metadata.
 */
package io.tarn.internal.parquet.write;
