package io.tarn.internal.format;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Supplies the columns that are the same in every row of a file, such as its partition's, and so are not read from it. */
public final class ConstantColumns {
    private final RowType wanted;
    private final Batch constants;
    /** For each wanted column its position among the constants, or -1. */
    private final int[] sources;

    private final @Nullable Vector[] repeated;
    private int[] firstRow = {};

    /** {@code constants} is one row. Its columns are found by name, and need not all be wanted. */
    public ConstantColumns(RowType wanted, Batch constants) {
        this.wanted = wanted;
        this.constants = constants;
        sources = wanted.fields().stream()
                .mapToInt(column -> constants.type().find(column.name()))
                .toArray();
        repeated = new Vector[sources.length];
    }

    /** The other wanted columns. */
    public RowType storedColumns() {
        return wanted.select(
                IntStream.range(0, sources.length).filter(i -> sources[i] < 0).toArray());
    }

    /** The wanted columns of a batch of {@link #storedColumns}. For one reader. */
    public Batch addTo(Batch stored) {
        List<Vector> columns = new ArrayList<>(sources.length);
        int next = 0;
        for (int i = 0; i < sources.length; i++) {
            columns.add(sources[i] < 0 ? stored.column(next++) : repeated(i, stored.rowCount()));
        }
        return new Batch(wanted, stored.rowCount(), columns);
    }

    private Vector repeated(int column, int rowCount) {
        Vector values = repeated[column];
        if (values == null || values.size() != rowCount) {
            if (firstRow.length < rowCount) {
                firstRow = new int[rowCount];
            }
            values = constants.column(sources[column]).take(firstRow, 0, rowCount, values);
            repeated[column] = values;
        }
        return values;
    }
}
