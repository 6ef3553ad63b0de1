package io.tarn.internal.filter;

import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.predicate.Predicate;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Turns a predicate into a filter, pushing each negation down to a leaf so that null needs no third truth value. */
final class FilterBinder {
    private static final int MAX_DEPTH = 1000;

    private final RowType type;

    FilterBinder(RowType type) {
        this.type = type;
    }

    Filter bind(Predicate predicate) {
        return bind(predicate, false, 0);
    }

    private Filter bind(Predicate predicate, boolean negated, int depth) {
        if (depth > MAX_DEPTH) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The filter is nested more than " + MAX_DEPTH + " deep. Use IN, or one AND or OR of many parts.");
        }
        if (predicate instanceof Predicate.Not not) {
            return bind(not.operand(), !negated, depth + 1);
        }
        if (predicate instanceof Predicate.And and) {
            return junction(negated ? Junction.Kind.OR : Junction.Kind.AND, and.operands(), negated, depth);
        }
        if (predicate instanceof Predicate.Or or) {
            return junction(negated ? Junction.Kind.AND : Junction.Kind.OR, or.operands(), negated, depth);
        }
        if (predicate instanceof Predicate.IsNull isNull) {
            return unbounded(field(isNull.column()), negated, !negated);
        }
        if (predicate instanceof Predicate.In in) {
            return leaf(in.column(), (column, domain) -> listed(column, domain, in.literals(), negated));
        }
        if (predicate instanceof Predicate.StartsWith startsWith) {
            return leaf(
                    startsWith.column(), (column, domain) -> prefixed(column, domain, startsWith.prefix(), negated));
        }
        Predicate.Comparison comparison = (Predicate.Comparison) predicate;
        return leaf(comparison.column(), (column, domain) -> compared(column, domain, comparison, negated));
    }

    private Filter junction(Junction.Kind kind, List<Predicate> operands, boolean negated, int depth) {
        List<Filter> bound = new ArrayList<>();
        for (Predicate operand : operands) {
            bound.add(bind(operand, negated, depth + 1));
        }
        return Junction.of(kind, bound);
    }

    private Field field(String name) {
        return type.field(type.indexOf(name));
    }

    private Filter leaf(String name, BiFunction<Field, Domain<?>, Filter> build) {
        Field column = field(name);
        if (!(column.type() instanceof ScalarType scalar)) {
            throw TarnException.invalidArgument("Cannot compare column " + name + ": a filter can only test a "
                    + column.type().kind() + " for null.");
        }
        try {
            return build.apply(column, Domain.of(scalar));
        } catch (TarnException e) {
            throw TarnException.invalidArgument("Cannot filter on column " + name + ": " + e.getMessage());
        }
    }

    private static <T> Filter compared(
            Field column, Domain<T> domain, Predicate.Comparison comparison, boolean negated) {
        Object literal = comparison.literal();
        if (literal == null) {
            return unbounded(column, false, false);
        }
        return switch (comparison.operator()) {
            case EQUAL -> listed(column, domain, List.of(literal), negated);
            case NOT_EQUAL -> listed(column, domain, List.of(literal), !negated);
            case LESS -> split(column, domain, !negated, domain.ceiling(literal));
            case LESS_OR_EQUAL -> split(column, domain, !negated, domain.higher(literal));
            case GREATER -> split(column, domain, negated, domain.higher(literal));
            case GREATER_OR_EQUAL -> split(column, domain, negated, domain.ceiling(literal));
        };
    }

    private static <T> Filter split(Field column, Domain<T> domain, boolean startsInside, Optional<T> boundary) {
        return new ValueSet(
                column, startsInside, vector(domain, boundary.stream().toList()), false, null);
    }

    private static Filter prefixed(Field column, Domain<?> domain, String prefix, boolean negated) {
        if (!(domain instanceof Domain.Bytes bytes)) {
            throw TarnException.invalidArgument("Only text has a prefix, and this is " + column.type() + ".");
        }
        List<byte[]> boundaries = Stream.concat(bytes.ceiling(prefix).stream(), bytes.afterPrefix(prefix).stream())
                .toList();
        return new ValueSet(column, negated, vector(bytes, boundaries), false, null);
    }

    private static <T> Filter listed(Field column, Domain<T> domain, List<?> literals, boolean negated) {
        TreeSet<T> points = new TreeSet<>(domain.order);
        TreeSet<T> boundaries = new TreeSet<>(domain.order);
        for (Object literal : literals) {
            if (literal == null) {
                if (negated) {
                    return unbounded(column, false, false);
                }
                continue;
            }
            T start = domain.ceiling(literal).orElse(null);
            Optional<T> end = domain.higher(literal);
            boolean exists = start != null && (end.isEmpty() || domain.order.compare(start, end.get()) < 0);
            if (exists && points.add(start)) {
                // Neighbouring values share a boundary, which then cancels out.
                Stream.concat(Stream.of(start), end.stream()).forEach(boundary -> {
                    if (!boundaries.add(boundary)) {
                        boundaries.remove(boundary);
                    }
                });
            }
        }
        // Zero has two spellings that hash apart, so floating-point values are not listed.
        boolean isListed = !negated && !column.type().kind().isFloatingPoint();
        // An empty list compares nothing, so even null is not in it.
        boolean matchesNull = negated && literals.isEmpty();
        return new ValueSet(
                column, negated, vector(domain, boundaries), matchesNull, isListed ? vector(domain, points) : null);
    }

    private static Filter unbounded(Field column, boolean matchesValues, boolean matchesNull) {
        return new ValueSet(
                column, matchesValues, VectorBuilder.of(column.type()).build(), matchesNull, null);
    }

    private static <T> Vector vector(Domain<T> domain, Collection<T> values) {
        VectorBuilder builder = VectorBuilder.of(domain.type);
        values.forEach(value -> domain.add(builder, value));
        return builder.build();
    }
}
