package io.tarn.internal.cast;

import io.tarn.data.VectorBuilder;
import io.tarn.types.DataType;
import io.tarn.types.ScalarType;

/** Reads the text form of one type. Not thread-safe. */
public interface TextParser {
    static TextParser of(DataType type) {
        return type instanceof ScalarType scalar ? ScalarParsers.of(scalar) : new JsonValueParser(type);
    }

    /**
     * Adds the value that valid UTF-8 text spells.
     *
     * @return false if the text spells no value that the type holds exactly; part of a nested value may have been added
     */
    boolean add(byte[] text, int start, int end, VectorBuilder values);
}
