package io.tarn.internal.textform;

import io.tarn.data.ListVector;
import io.tarn.data.Vector;
import io.tarn.types.DataType;
import java.util.Arrays;

/** Lists, each from an array. */
sealed class JsonArrays extends JsonColumn permits JsonMaps {
    private final JsonColumn elements;
    private int[] offsets = new int[16];

    JsonArrays(DataType type, JsonColumn elements, JsonReading reading) {
        super(type, reading);
        this.elements = elements;
    }

    @Override
    boolean addIfOfKind(int first) {
        if (first != '[') {
            return false;
        }
        for (boolean more = json.enter('[', ']'); more; more = json.hasNext(']')) {
            if (elements instanceof JsonCells cells && json.plainString()) {
                cells.addCurrentText();
            } else {
                elements.add();
            }
        }
        endList();
        size++;
        return true;
    }

    /** Notes where the row at {@code size} ends. */
    final void endList() {
        if (size + 1 == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * offsets.length);
        }
        offsets[size + 1] = elements.size;
    }

    @Override
    final void addNull() {
        endList();
        super.addNull();
    }

    @Override
    ListVector build() {
        return new ListVector(size, offsets, buildElements(), nulls());
    }

    Vector buildElements() {
        return elements.build();
    }

    @Override
    void clear() {
        super.clear();
        elements.clear();
    }
}
