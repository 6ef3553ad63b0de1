package io.tarn.internal.filter;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.predicate.Predicate;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A bound predicate. Immutable and thread-safe; columns are identified by name. */
public sealed interface Filter permits ValueSet, Junction {
    /** Matches every row. */
    // No deadlock: a Junction is only ever made through this interface, which is therefore initialised first.
    @SuppressWarnings("ClassInitializationDeadlock")
    Filter ALL = new Junction(Junction.Kind.AND, List.of());

    /** Checks the predicate's columns and literals against a row type. */
    static Filter bind(Predicate predicate, RowType type) {
        return new FilterBinder(type).bind(predicate);
    }

    static Filter and(List<Filter> operands) {
        return Junction.of(Junction.Kind.AND, operands);
    }

    default boolean matchesAll() {
        return conjuncts().isEmpty();
    }

    /** The parts that must all hold. */
    List<Filter> conjuncts();

    /** The columns that this filter reads, each once. */
    List<Field> columns();

    /** The conjuncts that read only the named columns. */
    default Filter on(Collection<String> names) {
        return and(conjuncts().stream().filter(part -> part.readsOnly(names)).toList());
    }

    /** The conjuncts that {@link #on} leaves out. */
    default Filter beyond(Collection<String> names) {
        return and(conjuncts().stream().filter(part -> !part.readsOnly(names)).toList());
    }

    private boolean readsOnly(Collection<String> names) {
        return columns().stream().allMatch(column -> names.contains(column.name()));
    }

    /** Sets the first {@code rowCount} flags to whether each row matches. */
    void test(Function<Field, Vector> columns, int rowCount, boolean[] matches);

    /** The positions of the matching rows, ascending. */
    default int[] select(Batch batch) {
        boolean[] matches = new boolean[batch.rowCount()];
        test(column -> batch.column(column.name()), matches.length, matches);
        int[] positions = new int[matches.length];
        int count = 0;
        for (int row = 0; row < matches.length; row++) {
            positions[count] = row;
            count += matches[row] ? 1 : 0;
        }
        return count == positions.length ? positions : Arrays.copyOf(positions, count);
    }

    /** For each zone, false only if none of its rows can match. */
    boolean[] mayMatch(Zones zones);

    /** Every value that a column can have in a matching row, if the filter lists them and null is not one. */
    Optional<Vector> listedValues(String column);
}
