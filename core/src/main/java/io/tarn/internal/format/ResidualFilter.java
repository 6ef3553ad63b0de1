package io.tarn.internal.format;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.filter.Filter;
import io.tarn.types.RowType;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies the part of a filter that could not be handed to the source of the rows. */
public final class ResidualFilter {
    private final Filter filter;
    private final int[] outputColumns;
    private @Nullable Batch reuse;

    private ResidualFilter(Filter filter, int outputCount) {
        this.filter = filter;
        this.outputColumns = IntStream.range(0, outputCount).toArray();
    }

    /** Opens the source with the filter's columns added, and returns {@code columns} of the rows that match. */
    public static BatchReader read(RowType columns, Filter filter, Function<RowType, BatchReader> open) {
        if (filter.matchesAll()) {
            return open.apply(columns);
        }
        return open.apply(columns.including(filter.columns())).map(new ResidualFilter(filter, columns.size())::apply);
    }

    private Batch apply(Batch batch) {
        int[] matching = filter.select(batch);
        Batch output = batch.select(outputColumns);
        if (matching.length == batch.rowCount()) {
            return output;
        }
        reuse = output.take(matching, 0, matching.length, reuse);
        return reuse;
    }
}
