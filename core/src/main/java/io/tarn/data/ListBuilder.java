package io.tarn.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a {@link ListVector}: add a row's elements to {@link #elements()}, then call {@link #endRow()}. */
public final class ListBuilder extends VectorBuilder {
    private final VectorBuilder elements;
    private int[] offsets = {0};

    ListBuilder(VectorBuilder elements) {
        this.elements = elements;
    }

    public VectorBuilder elements() {
        return elements;
    }

    public void endRow() {
        reserve(1);
        offsets[++size] = elements.size();
    }

    @Override
    void resize(int capacity) {
        offsets = Arrays.copyOf(offsets, capacity + 1);
    }

    @Override
    void growContent(double factor) {
        elements.growTo(scaled(elements.size(), factor));
    }

    @Override
    void putNull() {
        offsets[size + 1] = offsets[size];
    }

    @Override
    void putRange(Vector source, int from, int count) {
        ListVector lists = (ListVector) source;
        int[] sourceOffsets = lists.offsets();
        int first = sourceOffsets[from];
        int shift = elements.size() - first;
        elements.append(lists.elements(), first, sourceOffsets[from + count] - first);
        for (int i = 1; i <= count; i++) {
            offsets[size + i] = sourceOffsets[from + i] + shift;
        }
    }

    @Override
    Vector wrap(boolean @Nullable [] nulls) {
        return new ListVector(size, offsets, elements.build(), nulls);
    }

    @Override
    void clearValues() {
        elements.clear();
    }

    @Override
    long valueBytes() {
        return 4L * offsets.length + elements.retainedBytes();
    }
}
