package io.tarn.bench.data;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.ListVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import org.jspecify.annotations.Nullable;

/** Sums Tarn's vectors as {@link Checksum} defines. */
public final class VectorSums {
    private VectorSums() {}

    public static long sum(Vector vector) {
        if (vector instanceof IntVector ints) {
            return sumInts(ints.values(), ints.nulls(), ints.size());
        }
        if (vector instanceof LongVector longs) {
            return sumLongs(longs.values(), longs.nulls(), longs.size());
        }
        if (vector instanceof BytesVector text) {
            return text.dictionary() == null ? sumFlat(text) : sumCoded(text);
        }
        if (vector instanceof ListVector lists) {
            return lists.offsets()[lists.size()] + sum(lists.elements());
        }
        long sum = 0;
        for (Vector field : ((RowVector) vector).fields()) {
            sum += sum(field);
        }
        return sum;
    }

    private static long sumInts(int[] values, boolean @Nullable [] nulls, int count) {
        long sum = 0;
        for (int row = 0; row < count; row++) {
            sum += nulls == null ? values[row] : values[row] & presence(nulls[row]);
        }
        return sum;
    }

    private static long sumLongs(long[] values, boolean @Nullable [] nulls, int count) {
        long sum = 0;
        for (int row = 0; row < count; row++) {
            sum += nulls == null ? values[row] : values[row] & presence(nulls[row]);
        }
        return sum;
    }

    /** All ones for a value. Scattered nulls would make a branch unpredictable. */
    private static long presence(boolean isNull) {
        return (isNull ? 1 : 0) - 1L;
    }

    private static long sumFlat(BytesVector text) {
        byte[] data = text.data();
        long[] spans = text.spans();
        long sum = 0;
        for (int row = 0, count = text.size(); row < count; row++) {
            sum += sumSpan(data, spans[row]);
        }
        return sum;
    }

    private static long sumCoded(BytesVector text) {
        byte[] data = text.data();
        long[] spans = text.spans();
        int[] ids = text.ids();
        boolean[] nulls = text.nulls();
        long sum = 0;
        for (int row = 0, count = text.size(); row < count; row++) {
            sum += nulls != null && nulls[row] ? 0 : sumSpan(data, spans[ids[row]]);
        }
        return sum;
    }

    private static long sumSpan(byte[] data, long span) {
        return Checksum.ofText(data, BytesVector.startOf(span), BytesVector.lengthOf(span));
    }
}
