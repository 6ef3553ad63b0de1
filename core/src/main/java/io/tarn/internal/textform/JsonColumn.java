package io.tarn.internal.textform;

import io.tarn.data.Vector;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Collects the values in one place of JSON rows. Scalars are noted as spans of the JSON, and parsed a column at a time
 * when the vector is built. So the JSON, which is changed in place, must stay until then. Not thread-safe.
 */
abstract sealed class JsonColumn permits JsonCells, JsonArrays, JsonObjects {
    final DataType type;
    final JsonTokens json;
    final JsonMisfits misfits;
    int size;
    private final BitSet nullRows = new BitSet();
    private boolean[] nulls = {};

    JsonColumn(DataType type, JsonReading reading) {
        this.type = type;
        this.json = reading.json();
        this.misfits = reading.misfits();
    }

    static JsonColumn of(DataType type, JsonReading reading) {
        return switch (type.kind()) {
            case ROW -> new JsonObjects((RowType) type, reading);
            case MAP, MULTISET -> new JsonMaps(type, reading);
            case ARRAY -> new JsonArrays(type, of(type.children().get(0), reading), reading);
            default -> new JsonCells(type, reading.parserOf(type), reading);
        };
    }

    /** Adds the value at the tokens' position. */
    final void add() {
        if (!addIfOfKind(json.peek())) {
            if (!json.skipNull()) {
                json.skipValue();
                if (misfits != JsonMisfits.IGNORED) {
                    throw misfit();
                }
            }
            addMissing();
        }
    }

    final void addMissing() {
        if (!type.nullable()) {
            throw missing(json.position());
        }
        addNull();
    }

    /** Adds the value that starts with a byte, unless it is null or of the wrong kind. */
    abstract boolean addIfOfKind(int first);

    /** Adds NULL whatever the type says, as under a row that is NULL. */
    void addNull() {
        nullRows.set(size++);
    }

    /** The values so far, which are valid until {@link #clear()}. */
    abstract Vector build();

    void clear() {
        size = 0;
        nullRows.clear();
    }

    final boolean @Nullable [] nulls() {
        if (nullRows.isEmpty()) {
            return null;
        }
        nulls = nulls.length < size ? new boolean[2 * size] : nulls;
        Arrays.fill(nulls, 0, size, false);
        for (int row = nullRows.nextSetBit(0); row >= 0; row = nullRows.nextSetBit(row + 1)) {
            nulls[row] = true;
        }
        return nulls;
    }

    /** The current text is not of this type. */
    final JsonFault misfit() {
        return new JsonFault(json.position(), TextForm.misfit(type, json.data(), json.start(), json.end()));
    }

    static JsonFault missing(int position) {
        return new JsonFault(
                position, "the value is missing, but it is part of the primary key or declared NOT NULL. Supply one.");
    }

    static JsonFault repeated(int position) {
        return new JsonFault(position, "an object has the same name twice. Remove one.");
    }
}
