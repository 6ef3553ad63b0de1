package io.tarn.internal.policy;

import io.tarn.data.Batch;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.Retyping;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value that is computed from a row. Thread-safe.
 *
 * @param columns the names of the columns that it reads
 * @param values computes it for each row of a batch that has those columns
 */
public record Transform(DataType type, Set<String> columns, Function<Batch, Vector> values) {
    public static Transform column(Field column) {
        return new Transform(column.type(), Set.of(column.name()), batch -> batch.column(column.name()));
    }

    public static Transform constant(DataType type, @Nullable Object value) {
        Vector one = Values.vector(type, Collections.singletonList(value));
        return new Transform(type, Set.of(), batch -> one.take(new int[batch.rowCount()], 0, batch.rowCount(), null));
    }

    /** A function of values as {@link Values} gives them, which is null wherever one of them is. */
    public static Transform strict(
            DataType type, List<Transform> inputs, Function<List<Object>, @Nullable Object> function) {
        return lenient(type, inputs, values -> values.contains(null) ? null : function.apply(values));
    }

    /** A function that is also given nulls. */
    public static Transform lenient(
            DataType type, List<Transform> inputs, Function<List<Object>, @Nullable Object> function) {
        Set<String> columns = new LinkedHashSet<>();
        inputs.forEach(input -> columns.addAll(input.columns));
        RowType inputType = RowType.of(
                inputs.stream().map(input -> Field.of("input", input.type)).toList());
        return new Transform(type.withNullable(true), columns, batch -> {
            Batch arguments = new Batch(
                    inputType,
                    batch.rowCount(),
                    inputs.stream().map(input -> input.values.apply(batch)).toList());
            VectorBuilder results = VectorBuilder.of(type);
            for (int row = 0; row < batch.rowCount(); row++) {
                Values.add(results, type, function.apply(arguments.row(row)));
            }
            return results.build();
        });
    }

    /** This value in another type. Scalars convert as in Paimon. */
    public Transform castTo(DataType target) {
        if (Retyping.isSame(type, target)) {
            return this;
        }
        if (!(type instanceof ScalarType from && target instanceof ScalarType to && Retyping.isPossible(from, to))) {
            throw TarnException.invalidArgument(
                    type.withNullable(true) + " cannot be cast to " + target.withNullable(true) + ".");
        }
        return new Transform(
                target.withNullable(true),
                columns,
                batch -> Retyping.cast(from, to).apply(values.apply(batch), row -> "A cast"));
    }
}
