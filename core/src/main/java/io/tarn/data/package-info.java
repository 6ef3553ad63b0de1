/**
 * Column batches, the currency of Tarn.
 *
 * <p>A {@link io.tarn.data.Batch} is a {@link io.tarn.data.Vector} for each column, and there is one vector class for
 * each {@link io.tarn.types.Layout}. Two kernels move all data: {@code Vector.take} picks rows by position, and
 * {@code VectorBuilder.append} copies a range. {@link io.tarn.data.Values} converts to and from Java objects at the
 * edge.
 */
package io.tarn.data;
