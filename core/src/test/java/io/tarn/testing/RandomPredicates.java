package io.tarn.testing;

import io.tarn.predicate.Predicate;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded predicates whose literals are often values of the given rows, or lie just beside them. */
public record RandomPredicates(RandomData data, RowType type, List<List<Object>> rows) {
    public Predicate next() {
        // Few columns, so that parts often meet on one.
        return next(List.of(data.oneOf(type.fields()), data.oneOf(type.fields())), 3);
    }

    private Predicate next(List<Field> columns, int depth) {
        int choice = depth == 0 ? -1 : data.random().nextInt(6);
        return switch (choice) {
            case 0 -> Predicate.not(next(columns, depth - 1));
            case 1 -> new Predicate.And(some(() -> next(columns, depth - 1)));
            case 2 -> new Predicate.Or(some(() -> next(columns, depth - 1)));
            default -> leaf(data.oneOf(columns));
        };
    }

    private Predicate leaf(Field column) {
        int choice = column.type() instanceof ScalarType ? data.random().nextInt(8) : 0;
        if (choice == 0) {
            return Predicate.isNull(column.name());
        }
        if (choice == 1) {
            return Predicate.in(column.name(), some(() -> literal(column)));
        }
        Object literal = literal(column);
        if (choice == 2 && literal instanceof String text) {
            int length = Math.min(data.random().nextInt(3), text.codePointCount(0, text.length()));
            return Predicate.startsWith(column.name(), text.substring(0, text.offsetByCodePoints(0, length)));
        }
        return new Predicate.Comparison(column.name(), data.oneOf(List.of(Predicate.Operator.values())), literal);
    }

    private Object literal(Field column) {
        Object value = rows.isEmpty() || data.random().nextInt(4) == 0
                ? data.value(column.type())
                : data.oneOf(rows).get(type.indexOf(column.name()));
        if (!(value instanceof Number number) || data.random().nextInt(4) > 0) {
            return value;
        }
        if (column.type().kind().isFloatingPoint()) {
            return Math.nextAfter(number.doubleValue(), data.random().nextInt(3) - 1);
        }
        return new BigDecimal(number.toString()).add(new BigDecimal(data.oneOf(List.of("-1", "1", "1e-12", "-0.5"))));
    }

    private <T> List<T> some(Supplier<T> source) {
        return Stream.generate(source).limit(data.random().nextInt(5)).toList();
    }
}
