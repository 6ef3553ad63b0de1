package io.tarn.internal.textform;

import io.tarn.types.DataType;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where JSON comes from, and how it is understood.
 *
 * @param path the names of the fields that lead to the values in question
 */
public record JsonReading(JsonTokens json, JsonMisfits misfits, Scalars scalars, List<String> path) {
    /** Chooses how the scalars under some fields are parsed. */
    public interface Scalars {
        TextParser parserOf(List<String> path, DataType type);
    }

    public static JsonReading of(JsonTokens json, JsonMisfits misfits, Spelling spelling) {
        return new JsonReading(json, misfits, (path, type) -> TextParser.of(type, spelling), List.of());
    }

    JsonReading within(String field) {
        return new JsonReading(
                json,
                misfits,
                scalars,
                Stream.concat(path.stream(), Stream.of(field)).toList());
    }

    TextParser parserOf(DataType type) {
        return scalars.parserOf(path, type);
    }
}
