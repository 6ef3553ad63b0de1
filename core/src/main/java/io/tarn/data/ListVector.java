package io.tarn.data;

import org.jspecify.annotations.Nullable;

/**
 * Values of {@link io.tarn.types.Layout#LIST}. Row {@code r} holds the elements from {@code offsets[r]} up to
 * {@code offsets[r + 1]}. The first offset is 0, and a null row holds no elements.
 */
public final class ListVector extends Vector {
    private final int[] offsets;
    private final Vector elements;

    public ListVector(int size, int[] offsets, Vector elements, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.offsets = offsets;
        this.elements = elements;
    }

    public int[] offsets() {
        return offsets;
    }

    public Vector elements() {
        return elements;
    }

    @Override
    public ListVector take(int[] positions, int from, int count, @Nullable Vector reuse) {
        ListVector old = reuse instanceof ListVector list ? list : null;
        int[] taken = old != null && old.offsets.length > count ? old.offsets : new int[count + 1];
        int total = 0;
        for (int i = 0; i < count; i++) {
            int row = positions[from + i];
            total = Math.addExact(total, offsets[row + 1] - offsets[row]);
            taken[i + 1] = total;
        }
        int[] elementPositions = new int[total];
        for (int i = 0; i < count; i++) {
            int shift = offsets[positions[from + i]] - taken[i];
            for (int element = taken[i]; element < taken[i + 1]; element++) {
                elementPositions[element] = element + shift;
            }
        }
        Vector takenElements = elements.take(elementPositions, 0, total, old == null ? null : old.elements);
        return new ListVector(count, taken, takenElements, takeNulls(positions, from, count, reuse));
    }
}
