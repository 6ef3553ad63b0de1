package io.tarn.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values of {@link io.tarn.types.Layout#ROW}. Each field has a slot for every row, and is null where the row is. */
public final class RowVector extends Vector {
    private final List<Vector> fields;

    public RowVector(int size, List<Vector> fields, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.fields = List.copyOf(fields);
    }

    public List<Vector> fields() {
        return fields;
    }

    public Vector field(int index) {
        return fields.get(index);
    }

    @Override
    public RowVector take(int[] positions, int from, int count, @Nullable Vector reuse) {
        RowVector old = reuse instanceof RowVector row ? row : null;
        Vector[] taken = new Vector[fields.size()];
        for (int i = 0; i < taken.length; i++) {
            taken[i] = fields.get(i).take(positions, from, count, old == null ? null : old.field(i));
        }
        return new RowVector(count, List.of(taken), takeNulls(positions, from, count, reuse));
    }
}
