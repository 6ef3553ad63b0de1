package io.tarn.internal.sort;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.types.TypeKind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Spells key values as words whose signed order, word after word, is {@link ValueOrder}. */
final class KeyWords {
    /** In place of an offset: the column has no further word for these rows. */
    static final int END = -1;

    private static final VarHandle BIG_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    /** A word holds seven bytes, then how many were left; 8 means that more follow. */
    private static final int BYTES_PER_WORD = 7;

    private KeyWords() {}

    /** Sets {@code words[i]} to the word at {@code offset} of row {@code rows[i]}, and returns the next offset. */
    static int extract(TypeKind kind, Vector column, int offset, int[] rows, int from, int to, long[] words) {
        if (column instanceof BytesVector bytes) {
            return extractBytes(bytes, offset, rows, from, to, words);
        }
        if (column instanceof WideVector wide) {
            gather(offset == 0 ? wide.high() : wide.low(), offset == 0 ? 0 : Long.MIN_VALUE, rows, from, to, words);
            return offset == 0 ? 1 : END;
        }
        if (column instanceof LongVector longs) {
            gather(longs.values(), 0, rows, from, to, words);
        } else {
            int[] values = ((IntVector) column).values();
            for (int i = from; i < to; i++) {
                words[i] = values[rows[i]];
            }
        }
        if (kind.isFloatingPoint()) {
            for (int i = from; i < to; i++) {
                double value = kind == TypeKind.FLOAT
                        ? Float.intBitsToFloat((int) words[i])
                        : Double.longBitsToDouble(words[i]);
                long bits = Double.doubleToLongBits(value);
                words[i] = bits ^ ((bits >> 63) >>> 1);
            }
        }
        return END;
    }

    private static void gather(long[] values, long flip, int[] rows, int from, int to, long[] words) {
        for (int i = from; i < to; i++) {
            words[i] = values[rows[i]] ^ flip;
        }
    }

    private static int extractBytes(BytesVector column, int offset, int[] rows, int from, int to, long[] words) {
        byte[] data = column.data();
        int lengths = 0;
        for (int i = from; i < to; i++) {
            long span = column.spanAt(rows[i]);
            int left = Math.min(Math.max(BytesVector.lengthOf(span) - offset, 0), BYTES_PER_WORD + 1);
            long bytes = left == 0 ? 0 : load(data, BytesVector.startOf(span) + offset);
            long kept = ~(-1L >>> (8 * Math.min(left, BYTES_PER_WORD)));
            words[i] = ((bytes & kept) | left) ^ Long.MIN_VALUE;
            lengths |= left;
        }
        return lengths > BYTES_PER_WORD ? offset + BYTES_PER_WORD : END;
    }

    private static long load(byte[] data, int at) {
        if (at <= data.length - Long.BYTES) {
            return (long) BIG_ENDIAN.get(data, at);
        }
        return (long) BIG_ENDIAN.get(Arrays.copyOfRange(data, at, at + Long.BYTES), 0);
    }
}
