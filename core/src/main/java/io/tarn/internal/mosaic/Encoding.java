package io.tarn.internal.mosaic;

import java.util.List;

/** How a page holds its values, in the order of the tags. */
enum Encoding {
    PLAIN,
    CONSTANT,
    DICTIONARY,
    ALL_NULL;

    private static final List<Encoding> BY_TAG = List.of(values());

    static Encoding of(int tag) {
        if (tag >= BY_TAG.size()) {
            throw ReadFailure.corrupt("a page has the unknown encoding " + tag);
        }
        return BY_TAG.get(tag);
    }

    int tag() {
        return BY_TAG.indexOf(this);
    }
}
