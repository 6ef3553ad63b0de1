package io.tarn.internal.sort;

/**
 * The result of a sort.
 *
 * @param order row positions by ascending key; rows with equal keys keep their original order
 * @param sameAsNext whether the key at each place in {@code order} equals the one after it
 */
@SuppressWarnings("ArrayRecordComponent")
public record SortedRows(int count, int[] order, boolean[] sameAsNext) {}
