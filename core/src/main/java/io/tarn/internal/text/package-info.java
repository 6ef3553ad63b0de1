/**
 * What the formats with a row on each line share, and the plainest of them, {@link io.tarn.internal.text.TextFormat}.
 *
 * <p>A {@link io.tarn.internal.text.TextFile} is read in {@link io.tarn.internal.text.Chunks} of whole rows, and cells
 * are views of a chunk. Lines are counted only for an error. A row belongs to the byte range in which it starts.
 */
package io.tarn.internal.text;
