package io.tarn.internal.format;

import io.tarn.data.BytesVector;
import io.tarn.data.Dictionary;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.ValueOrder;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.data.WideVector;
import io.tarn.internal.filter.Zones;
import io.tarn.types.DataType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Counts one column's nulls and finds its bounds, for a format that does not learn them while encoding. */
public final class ColumnSummarizer {
    private final DataType type;
    private long nullCount;
    private boolean hasNaN;
    private @Nullable Vector bounds;
    /** Rows of the current vector. */
    private int least;

    private int greatest;
    private @Nullable Dictionary dictionary;
    private boolean[] seenIds = {};

    public ColumnSummarizer(DataType type) {
        this.type = type;
    }

    public void add(Vector values) {
        if (!(type instanceof ScalarType)) {
            return;
        }
        boolean[] nulls = values.nulls();
        int count = 0;
        for (int row = 0; nulls != null && row < values.size(); row++) {
            count += nulls[row] ? 1 : 0;
        }
        nullCount += count;
        if (count == values.size() || hasNaN) {
            return;
        }
        int first = 0;
        while (values.isNull(first)) {
            first++;
        }
        least = first;
        greatest = first;
        if (type.kind().isFloatingPoint() || values instanceof WideVector) {
            for (int row = first; row < values.size(); row++) {
                consider(values, row);
            }
        } else if (values instanceof IntVector ints) {
            scanInts(ints);
        } else if (values instanceof LongVector longs) {
            scanLongs(longs);
        } else {
            scanBytes((BytesVector) values);
        }
        hasNaN = (type.kind() == TypeKind.FLOAT && Float.isNaN(((IntVector) values).getFloat(greatest)))
                || (type.kind() == TypeKind.DOUBLE && Double.isNaN(((LongVector) values).getDouble(greatest)));
        widenBounds(values);
    }

    public FileSummary.Column finish() {
        return new FileSummary.Column(type instanceof ScalarType ? nullCount : Zones.UNKNOWN, hasNaN ? null : bounds);
    }

    private void consider(Vector values, int row) {
        if (values.isNull(row)) {
            return;
        }
        if (ValueOrder.compare(type.kind(), values, row, values, greatest) > 0) {
            greatest = row;
        } else if (ValueOrder.compare(type.kind(), values, row, values, least) < 0) {
            least = row;
        }
    }

    private void scanInts(IntVector vector) {
        int[] values = vector.values();
        for (int row = least; row < vector.size(); row++) {
            if (values[row] < values[least] && !vector.isNull(row)) {
                least = row;
            } else if (values[row] > values[greatest] && !vector.isNull(row)) {
                greatest = row;
            }
        }
    }

    private void scanLongs(LongVector vector) {
        long[] values = vector.values();
        for (int row = least; row < vector.size(); row++) {
            if (values[row] < values[least] && !vector.isNull(row)) {
                least = row;
            } else if (values[row] > values[greatest] && !vector.isNull(row)) {
                greatest = row;
            }
        }
    }

    /** Most values are passed over by their dictionary id or their first byte. */
    private void scanBytes(BytesVector values) {
        Dictionary coding = values.dictionary();
        if (coding != null && (coding != dictionary || coding.size() > seenIds.length)) {
            seenIds = coding == dictionary ? Arrays.copyOf(seenIds, 2 * coding.size()) : new boolean[coding.size()];
            dictionary = coding;
        }
        int low = firstByte(values, least);
        int high = low;
        for (int row = least; row < values.size(); row++) {
            if (values.isNull(row) || (coding != null && seenIds[values.ids()[row]])) {
                continue;
            }
            if (coding != null) {
                seenIds[values.ids()[row]] = true;
            }
            int first = firstByte(values, row);
            if (first <= low || first >= high) {
                consider(values, row);
                low = Math.min(low, first);
                high = Math.max(high, first);
            }
        }
    }

    private static int firstByte(BytesVector values, int row) {
        long span = values.spanAt(row);
        return BytesVector.lengthOf(span) == 0 ? -1 : values.data()[BytesVector.startOf(span)] & 0xFF;
    }

    private void widenBounds(Vector values) {
        Vector old = bounds == null ? values : bounds;
        boolean lower = bounds == null || ValueOrder.compare(type.kind(), values, least, old, 0) < 0;
        boolean higher = bounds == null || ValueOrder.compare(type.kind(), values, greatest, old, 1) > 0;
        if (lower || higher) {
            VectorBuilder both = VectorBuilder.of(type);
            both.append(lower ? values : old, lower ? least : 0, 1);
            both.append(higher ? values : old, higher ? greatest : 1, 1);
            bounds = both.build();
        }
    }
}
