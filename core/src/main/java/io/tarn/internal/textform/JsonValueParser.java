package io.tarn.internal.textform;

import io.tarn.data.VectorBuilder;
import io.tarn.types.DataType;

/** Reads an ARRAY from a JSON array, and a MAP, MULTISET or ROW from an object. Not thread-safe. */
final class JsonValueParser implements TextParser {
    private final JsonTokens json = new JsonTokens();
    private final TextBuffer copy = new TextBuffer();
    private final JsonColumn column;

    JsonValueParser(DataType type, Spelling spelling) {
        column = JsonColumn.of(type, JsonReading.of(json, JsonMisfits.REFUSED, spelling));
    }

    @Override
    public boolean add(byte[] text, int start, int end, VectorBuilder values) {
        copy.truncate(0);
        copy.append(text, start, end - start);
        json.reset(copy.bytes(), 0, copy.size());
        column.clear();
        try {
            column.add();
            json.expectEnd();
            values.append(column.build(), 0, 1);
            return true;
        } catch (JsonFault malformed) {
            return false;
        }
    }
}
