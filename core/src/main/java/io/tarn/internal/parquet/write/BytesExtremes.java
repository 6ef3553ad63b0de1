package io.tarn.internal.parquet.write;

import io.tarn.data.BytesVector;
import io.tarn.data.ValueOrder;
import io.tarn.types.ScalarType;
import java.util.Arrays;

/**
 * Finds the least and greatest of many byte strings. A value between the two so far has their common prefix, and the
 * eight bytes after it nearly always show that it lies between them; only the others are compared in full.
 */
final class BytesExtremes {
    private final byte[] data;
    private long least;
    private long greatest;
    private int prefixLength;
    private long leastKey;
    private long greatestKey;

    private BytesExtremes(byte[] data, long first) {
        this.data = data;
        this.least = first;
        this.greatest = first;
    }

    /** @param data has at least eight bytes after each value */
    static Bounds of(ScalarType type, byte[] data, long[] spans, int count) {
        BytesExtremes extremes = new BytesExtremes(data, spans[0]);
        // Sorted values have their extremes at the ends.
        extremes.include(spans[count - 1]);
        for (int i = 1; i < count - 1; i++) {
            if (!extremes.isSurelyBetween(spans[i])) {
                extremes.include(spans[i]);
            }
        }
        long[] ends = {extremes.least, extremes.greatest};
        BytesVector found = new BytesVector(2, data, ends, null);
        return Bounds.ofBytes(type, found.getBytes(0), found.getBytes(1));
    }

    private boolean isSurelyBetween(long span) {
        if (BytesVector.lengthOf(span) < prefixLength) {
            return false;
        }
        long key = keyOf(span);
        return key > leastKey && key < greatestKey && hasPrefix(BytesVector.startOf(span));
    }

    private boolean hasPrefix(int start) {
        int model = BytesVector.startOf(least);
        int at = 0;
        for (; at + Long.BYTES <= prefixLength; at += Long.BYTES) {
            if (word(start + at) != word(model + at)) {
                return false;
            }
        }
        return ((word(start + at) ^ word(model + at)) & lowBytes(prefixLength - at)) == 0;
    }

    /** The eight bytes after the prefix, padded with zeros, as a number of the same order. */
    private long keyOf(long span) {
        int length = Math.min(Long.BYTES, BytesVector.lengthOf(span) - prefixLength);
        return Long.reverseBytes(word(BytesVector.startOf(span) + prefixLength) & lowBytes(length)) ^ Long.MIN_VALUE;
    }

    private static long lowBytes(int count) {
        return ~(-1L << (4 * count) << (4 * count));
    }

    private long word(int position) {
        return (long) ByteSink.WORDS.get(data, position);
    }

    private void include(long span) {
        if (ValueOrder.compareBytes(data, span, data, least) < 0) {
            least = span;
        } else if (ValueOrder.compareBytes(data, span, data, greatest) > 0) {
            greatest = span;
        } else {
            return;
        }
        int low = BytesVector.startOf(least);
        int high = BytesVector.startOf(greatest);
        prefixLength = Arrays.mismatch(
                data, low, low + BytesVector.lengthOf(least), data, high, high + BytesVector.lengthOf(greatest));
        leastKey = keyOf(least);
        greatestKey = keyOf(greatest);
    }
}
