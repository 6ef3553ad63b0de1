package io.tarn.internal.cast;

import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Converts vectors from one type to another without changing a value. A time without a zone counts as UTC. Not
 * thread-safe.
 */
public interface Cast {
    /** Changes nothing and costs nothing. */
    Cast IDENTITY = (values, placeOfRow) -> values;

    /**
     * The cast between two types, or an {@code INVALID_ARGUMENT} error if there is none. NOT NULL is checked within
     * nested values; for the column itself that is left to {@link BatchCast}.
     */
    static Cast between(DataType from, DataType to) {
        Cast cast = CastRules.find(from, to);
        if (cast == null) {
            throw TarnException.invalidArgument(from.withNullable(true) + " cannot be converted to "
                    + to.withNullable(true) + ". Convert the values first, or use a column of a matching type.");
        }
        return cast;
    }

    /** Applies one cast to each of a nested type's children. */
    static Cast ofChildren(DataType type, List<Cast> children) {
        return type instanceof RowType row ? RowCast.eachField(row, children) : ListCast.of(children.get(0), false);
    }

    /** Checks that text from an untrusted source is UTF-8, at every depth, and returns the values as they are. */
    static Cast checkingText(DataType type) {
        return CastRules.textCheck(type);
    }

    /**
     * The converted values, which are valid until the next call and no longer than the input. A value that would change
     * is an {@code INVALID_DATA} error.
     *
     * @param placeOfRow names a row for that error, such as "sales.csv, line 7, column price"
     */
    Vector apply(Vector values, IntFunction<String> placeOfRow);
}
