package io.tarn.internal.format;

import io.tarn.types.Field;

/**
 * The ids that data files give the parts of a collection, from the id of the enclosing field and the depth of the
 * collection within it, from 1.
 */
public final class CollectionIds {
    private static final int BASE = 536_870_911;
    private static final int IDS_PER_FIELD = 1024;

    private CollectionIds() {}

    /** For an array's elements and a map's values. */
    public static int ofValues(int fieldId, int depth) {
        return fieldId == Field.NO_ID ? Field.NO_ID : BASE + IDS_PER_FIELD * fieldId + depth;
    }

    public static int ofKeys(int fieldId, int depth) {
        return fieldId == Field.NO_ID ? Field.NO_ID : BASE - IDS_PER_FIELD * fieldId - depth;
    }
}
