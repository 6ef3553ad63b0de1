package io.tarn.internal.engine;

import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.types.DataType;
import org.jspecify.annotations.Nullable;

/** Builds a merged column from each key's newest value, except where a fold picks another row or makes a new value. */
final class Picks {
    private final DataType type;
    private final VectorBuilder made;
    private final VectorBuilder both;
    private int[] rows = {};
    private int[] madeKeys = {};
    private int keyCount;
    private @Nullable Vector picked;
    private @Nullable Vector mixed;

    Picks(DataType type) {
        this.type = type;
        made = VectorBuilder.of(type);
        both = VectorBuilder.of(type);
    }

    void start(Contested contested) {
        keyCount = contested.keyCount;
        if (rows.length < keyCount) {
            rows = new int[contested.newest.length];
            madeKeys = new int[contested.newest.length];
        }
        System.arraycopy(contested.newest, 0, rows, 0, keyCount);
        made.clear();
    }

    void pick(int key, int row, Vector values) {
        if (row != Contested.NO_ROW) {
            rows[key] = row;
        } else if (!values.isNull(rows[key])) {
            set(key, null);
        }
    }

    void set(int key, @Nullable Object value) {
        if (value != null || type.nullable()) {
            madeKeys[made.size()] = key;
            Values.add(made, type, value);
        }
    }

    Vector finish(Vector values) {
        picked = values.take(rows, 0, keyCount, picked);
        if (made.size() == 0) {
            return picked;
        }
        both.clear();
        both.append(picked, 0, keyCount);
        both.append(made.build(), 0, made.size());
        for (int key = 0; key < keyCount; key++) {
            rows[key] = key;
        }
        for (int i = 0; i < made.size(); i++) {
            rows[madeKeys[i]] = keyCount + i;
        }
        mixed = both.build().take(rows, 0, keyCount, mixed);
        return mixed;
    }
}
