package io.tarn.internal.cast;

import io.tarn.data.ListVector;
import io.tarn.data.Vector;
import java.util.function.IntFunction;

/** Casts the elements of an ARRAY, or the entries of a MAP or MULTISET. */
record ListCast(Cast elements, boolean refusesNull) implements Cast {
    static Cast of(Cast elements, boolean refusesNull) {
        return elements == IDENTITY && !refusesNull ? IDENTITY : new ListCast(elements, refusesNull);
    }

    @Override
    public Vector apply(Vector values, IntFunction<String> placeOfRow) {
        ListVector lists = (ListVector) values;
        int[] offsets = lists.offsets();
        IntFunction<String> placeOfElement = element -> {
            int row = 0;
            while (offsets[row + 1] <= element) {
                row++;
            }
            return placeOfRow.apply(row) + "[" + (element - offsets[row] + 1) + "]";
        };
        Vector converted = elements.apply(lists.elements(), placeOfElement);
        if (refusesNull) {
            NotNull.check(converted, null, placeOfElement);
        }
        return new ListVector(lists.size(), offsets, converted, lists.nulls());
    }
}
