package io.tarn.sql.engine;

import io.tarn.types.RowType;
import java.util.Set;

/**
 * The columns of a result.
 *
 * @param type the type of its batches
 * @param storedType the columns of a table that is made for it
 * @param wideIntegers the positions of integer columns that are DECIMAL only because BIGINT is too small
 */
public record Columns(RowType type, RowType storedType, Set<Integer> wideIntegers) {
    public static Columns of(RowType type) {
        return new Columns(type, type, Set.of());
    }
}
