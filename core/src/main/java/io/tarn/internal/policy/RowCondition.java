package io.tarn.internal.policy;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.internal.filter.Filter;
import io.tarn.predicate.Predicate;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * A condition that visible rows meet.
 *
 * @param predicate names the table's columns, and those of {@code computed}
 * @param columns the table's columns that it reads, directly or not
 */
public record RowCondition(Predicate predicate, Map<String, Transform> computed, Set<String> columns) {
    /** Tests batches that have at least the condition's columns, and gives the positions of the rows that meet it. */
    public Function<Batch, int[]> bind(RowType type) {
        RowType extended = type.including(computed.entrySet().stream()
                .map(entry -> Field.of(entry.getKey(), entry.getValue().type()))
                .toList());
        Filter filter = Filter.bind(predicate, extended);
        return batch -> {
            List<Vector> vectors = new ArrayList<>(batch.columns());
            computed.values()
                    .forEach(transform -> vectors.add(transform.values().apply(batch)));
            return filter.select(new Batch(extended, batch.rowCount(), vectors));
        };
    }
}
