package io.tarn.internal.textform;

import io.tarn.data.BytesVector;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Scalars, or the keys of maps. Text also takes an array or object, as its JSON. */
final class JsonCells extends JsonColumn {
    private final TextParser parser;
    private final @Nullable CellParser cells;
    private final boolean nullable = type.nullable();
    private long[] spans = new long[16];
    private boolean[] flags = {};
    private boolean hasNulls;

    JsonCells(DataType type, TextParser parser, JsonReading reading) {
        super(type, reading);
        this.parser = parser;
        this.cells = type.withNullable(true).equals(DataTypes.STRING) ? null : new CellParser(type, parser, false);
    }

    @Override
    boolean addIfOfKind(int first) {
        boolean nested = first == '{' || first == '[';
        if (first == 'n' || (nested && !type.kind().isText())) {
            return false;
        }
        if (nested) {
            json.skipValue();
        } else {
            json.scalar();
        }
        addCurrentText();
        return true;
    }

    void addCurrentText() {
        json.settle();
        addSpan(BytesVector.span(json.start(), json.end() - json.start()));
    }

    boolean fitsCurrentText() {
        return cells == null || parser.add(json.data(), json.start(), json.end(), VectorBuilder.of(type));
    }

    private void addSpan(long span) {
        if (size == spans.length) {
            spans = Arrays.copyOf(spans, 2 * size);
        }
        spans[size++] = span;
    }

    /** Whether a row is the next, and has room. Growing is left out of the loops that use {@link #put}, to keep them free of calls. */
    boolean canPut(int row) {
        return size == row && row < spans.length;
    }

    void put(int row, long span) {
        spans[row] = span;
        size = row + 1;
    }

    /** Says that a span of 0 is about to be put, unless the type forbids NULL. */
    boolean admitNull() {
        hasNulls = true;
        return nullable;
    }

    @Override
    void addNull() {
        hasNulls = true;
        addSpan(0);
    }

    @Override
    Vector build() {
        if (cells == null) {
            return new BytesVector(size, json.source(), spans, hasNulls ? nullFlags() : null);
        }
        return cells.parse(new BytesVector(size, json.source(), spans, null), hasNulls, (row, problem) -> {
            int position = BytesVector.startOf(spans[row]);
            if (misfits != JsonMisfits.IGNORED) {
                throw new JsonFault(position, problem);
            }
            if (!type.nullable()) {
                throw missing(position);
            }
        });
    }

    private boolean[] nullFlags() {
        flags = flags.length < size ? new boolean[spans.length] : flags;
        for (int row = 0; row < size; row++) {
            flags[row] = spans[row] == 0;
        }
        return flags;
    }

    @Override
    void clear() {
        size = 0;
        hasNulls = false;
    }
}
