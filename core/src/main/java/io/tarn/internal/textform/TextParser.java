package io.tarn.internal.textform;

import io.tarn.data.VectorBuilder;
import io.tarn.types.DataType;
import io.tarn.types.ScalarType;

/** Reads the text form of one type. Not thread-safe. */
public interface TextParser {
    static TextParser of(DataType type) {
        return of(type, Spelling.PLAIN);
    }

    static TextParser of(DataType type, Spelling spelling) {
        return type instanceof ScalarType scalar
                ? ScalarParsers.of(scalar, spelling)
                : new JsonValueParser(type, spelling);
    }

    /**
     * Adds the value that valid UTF-8 text spells.
     *
     * @return false if the text spells no value that the type holds exactly
     */
    boolean add(byte[] text, int start, int end, VectorBuilder values);

    /** Says why {@link #add} refused some text, and what to do. */
    default String explain(DataType type, byte[] text, int start, int end) {
        return TextForm.misfit(type, text, start, end);
    }
}
