package io.tarn.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a {@link RowVector}: add one value to each {@link #field}, then call {@link #endRow()}. */
public final class RowBuilder extends VectorBuilder {
    private final List<VectorBuilder> fields;

    RowBuilder(List<VectorBuilder> fields) {
        this.fields = new ArrayList<>(fields);
    }

    public int fieldCount() {
        return fields.size();
    }

    public VectorBuilder field(int index) {
        return fields.get(index);
    }

    public void endRow() {
        reserve(1);
        size++;
    }

    @Override
    void resize(int capacity) {}

    @Override
    void growContent(double factor) {
        fields.forEach(field -> field.growTo((int) Math.ceil(size * factor)));
    }

    @Override
    void putNull() {
        fields.forEach(VectorBuilder::addNull);
    }

    @Override
    void putRange(Vector source, int from, int count) {
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).append(((RowVector) source).field(i), from, count);
        }
    }

    @Override
    Vector wrap(boolean @Nullable [] nulls) {
        Vector[] built = new Vector[fields.size()];
        Arrays.setAll(built, i -> fields.get(i).build());
        return new RowVector(size, List.of(built), nulls);
    }

    @Override
    void clearValues() {
        fields.forEach(VectorBuilder::clear);
    }

    @Override
    long valueBytes() {
        long bytes = 0;
        for (VectorBuilder field : fields) {
            bytes += field.retainedBytes();
        }
        return bytes;
    }
}
