/**
 * Reads Parquet a batch at a time.
 *
 * <p>{@code ParquetFile} parses the {@code Footer} into a tree of {@code FileField}s. A {@code RowReader} asks the
 * {@code Pruner} which rows may match, and drives one {@code ColumnReader} for each column. Below it, a
 * {@code LeafReader} takes pages from a {@code PageReader} and collects levels and physical values; an
 * {@code Assembler} then builds vectors of the requested type from them.
 *
 * <p>Every size and count in a file is untrusted, and is checked before it sizes an array or bounds a loop.
 */
package io.tarn.internal.parquet.read;
