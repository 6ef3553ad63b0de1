package io.tarn.internal.format;

import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Supplies the column {@link ReadRequest#POSITION}, if it is wanted, for a reader of consecutive rows. */
public final class RowPositions {
    private final RowType storedColumns;
    private final int index;
    private long[] positions = {};

    public RowPositions(RowType wanted) {
        index = wanted.find(ReadRequest.POSITION.name());
        storedColumns = wanted.select(
                IntStream.range(0, wanted.size()).filter(i -> i != index).toArray());
    }

    /** The other wanted columns. */
    public RowType storedColumns() {
        return storedColumns;
    }

    /** The wanted columns of the rows from {@code first} on, until the next call. */
    public List<Vector> addTo(List<Vector> stored, long first, int rowCount) {
        if (index < 0) {
            return stored;
        }
        if (positions.length < rowCount) {
            positions = new long[rowCount];
        }
        for (int row = 0; row < rowCount; row++) {
            positions[row] = first + row;
        }
        List<Vector> all = new ArrayList<>(stored);
        all.add(index, new LongVector(rowCount, positions, null));
        return all;
    }
}
