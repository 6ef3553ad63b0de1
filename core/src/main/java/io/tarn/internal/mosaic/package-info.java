/**
 * Mosaic, a file format for very wide tables, in version 1.
 *
 * <p>A file is row groups, a {@code FileSchema}, an index of {@code RowGroup}s and a {@code Footer}. Columns are sorted
 * by name and cut into buckets. Each scalar column is one {@code Page} in a row group; an array or map is a page of
 * lengths, followed by the pages of its children. A bucket's pages are compressed together, or else one by one behind a
 * directory.
 *
 * <p>Where the specification is silent, files of the format's makers settle it: a bucket has a header only if it has
 * child pages, those follow all top-level pages depth first, a set bit means null, and statistics name a column by its
 * sorted position.
 */
package io.tarn.internal.mosaic;
