package io.tarn.internal.cast;

import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Holds a column to NOT NULL. */
final class NotNull {
    private NotNull() {}

    /** Refuses a null, except where the enclosing row is null itself. */
    static void check(Vector values, boolean @Nullable [] enclosingNulls, IntFunction<String> placeOfRow) {
        boolean[] nulls = values.nulls();
        for (int row = 0; nulls != null && row < values.size(); row++) {
            if (nulls[row] && (enclosingNulls == null || !enclosingNulls[row])) {
                throw TarnException.invalidData(
                        placeOfRow.apply(row)
                                + ": the value is missing, but it is part of the primary key or declared NOT NULL. Fill it in.");
            }
        }
    }
}
