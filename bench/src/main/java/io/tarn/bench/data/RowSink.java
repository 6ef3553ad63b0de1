package io.tarn.bench.data;

import io.tarn.data.Batch;
import io.tarn.data.IntBuilder;
import io.tarn.data.LongBuilder;
import io.tarn.data.Values;
import io.tarn.data.VectorBuilder;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a generator's values column after column and row after row, without boxing the common ones. */
final class RowSink {
    private final RowType type;
    private final List<VectorBuilder> columns;
    private int next;

    RowSink(RowType type) {
        this.type = type;
        this.columns = type.children().stream().map(VectorBuilder::of).toList();
    }

    RowSink addInt(int value) {
        ((IntBuilder) nextColumn()).add(value);
        return this;
    }

    RowSink addLong(long value) {
        ((LongBuilder) nextColumn()).add(value);
        return this;
    }

    RowSink add(@Nullable Object value) {
        DataType columnType = type.typeAt(next);
        Values.add(nextColumn(), columnType, value);
        return this;
    }

    Batch build() {
        return new Batch(
                type,
                columns.get(0).size(),
                columns.stream().map(VectorBuilder::build).toList());
    }

    private VectorBuilder nextColumn() {
        VectorBuilder column = columns.get(next);
        next = next + 1 == columns.size() ? 0 : next + 1;
        return column;
    }
}
