package io.tarn.internal.textform;

import io.tarn.data.BytesVector;
import io.tarn.data.IntBuilder;
import io.tarn.data.LongBuilder;
import io.tarn.data.VectorBuilder;
import io.tarn.data.WideBuilder;

/** Parses a number, flag or time, around which spaces mean nothing. Its usual spelling has a short cut. */
abstract class WordParser implements TextParser {
    static final long UNUSUAL = Long.MIN_VALUE;

    /** The value as an int or long vector holds it, or {@link #UNUSUAL} if it takes {@link #addTrimmed} to tell. */
    long usual(byte[] text, int start, int end) {
        return UNUSUAL;
    }

    abstract boolean addTrimmed(byte[] text, int start, int end, VectorBuilder values);

    /** Parses the cells of {@code rows[from]} and on, and gives the index of the first unusual one or {@code to}. */
    final int parseUsual(byte[] text, long[] spans, int[] rows, int from, int to, long[] values) {
        for (int i = from; i < to; i++) {
            int row = rows[i];
            int start = BytesVector.startOf(spans[row]);
            long value = usual(text, start, start + BytesVector.lengthOf(spans[row]));
            if (value == UNUSUAL) {
                return i;
            }
            values[row] = value;
        }
        return to;
    }

    @Override
    public final boolean add(byte[] text, int start, int end, VectorBuilder values) {
        long value = values instanceof WideBuilder ? UNUSUAL : usual(text, start, end);
        if (value != UNUSUAL) {
            addWord(value, values);
            return true;
        }
        int from = start;
        int to = end;
        while (from < to && text[from] == ' ') {
            from++;
        }
        while (from < to && text[to - 1] == ' ') {
            to--;
        }
        return addTrimmed(text, from, to, values);
    }

    static void addWord(long value, VectorBuilder values) {
        if (values instanceof IntBuilder ints) {
            ints.add((int) value);
        } else {
            ((LongBuilder) values).add(value);
        }
    }
}
