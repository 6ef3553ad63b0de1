/** Deletion vectors: bitmaps of the rows of a data file that no longer count, kept in index files. */
package io.tarn.internal.deletion;
