package io.tarn.compat;

import io.tarn.predicate.Predicate;
import io.tarn.predicate.Predicate.Operator;
import io.tarn.testing.RandomData;
import io.tarn.types.RowType;
import java.util.List;

/** Filters drawn from a table's own values. */
final class Probes {
    private Probes() {}

    /** A test of one column against a value that it holds, so that a bound too tight by one would show. */
    static Predicate on(RandomData data, String column, Object value) {
        if (value == null) {
            return Predicate.isNull(column);
        }
        return new Predicate.Comparison(
                column, data.oneOf(List.of(Operator.EQUAL, Operator.LESS_OR_EQUAL, Operator.GREATER_OR_EQUAL)), value);
    }

    /** Equality on each of the columns, which lets a reader choose a bucket by its hash. */
    static Predicate lookup(RowType type, List<String> columns, List<Object> row) {
        return new Predicate.And(columns.stream()
                .map(column -> {
                    Object value = row.get(type.indexOf(column));
                    return value == null ? Predicate.isNull(column) : Predicate.equal(column, value);
                })
                .toList());
    }

    /** Paimon tells -0.0 from 0.0, and its Parquet filters lose rows that hold NaN, where Tarn follows SQL. */
    static boolean isUnderstoodBy(Engine reader, Predicate filter) {
        if (reader instanceof TarnEngine) {
            return true;
        }
        if (filter instanceof Predicate.And and) {
            return and.operands().stream().allMatch(operand -> isUnderstoodBy(reader, operand));
        }
        if (filter instanceof Predicate.Comparison comparison && isFloatingPoint(comparison.literal())) {
            return Math.abs(((Number) comparison.literal()).doubleValue()) > 0
                    && comparison.operator() != Operator.GREATER_OR_EQUAL;
        }
        // Release 1.3 orders bytes as signed numbers when it filters, even against its own unsigned bounds.
        return !(filter instanceof Predicate.Comparison comparison
                && comparison.literal() instanceof byte[]
                && !(reader instanceof PaimonEngine));
    }

    private static boolean isFloatingPoint(Object value) {
        return value instanceof Float || value instanceof Double;
    }
}
