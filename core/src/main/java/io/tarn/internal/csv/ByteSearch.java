package io.tarn.internal.csv;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Finds bytes eight at a time. */
final class ByteSearch {
    /** A buffer must be this much longer than its text. */
    static final int SLACK = Long.BYTES;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;

    private ByteSearch() {}

    /** The position of the next double quote, or {@code end}. */
    static int quote(byte[] text, int from, int end) {
        for (int position = from; position < end; position += Long.BYTES) {
            long found = matches((long) WORDS.get(text, position), '"');
            if (found != 0) {
                return Math.min(end, position + (Long.numberOfTrailingZeros(found) >>> 3));
            }
        }
        return end;
    }

    /** The position of the next separator or line end, or {@code end}. */
    static int fieldEnd(byte[] text, int from, int end, byte separator) {
        for (int position = from; position < end; position += Long.BYTES) {
            long word = (long) WORDS.get(text, position);
            long found = matches(word, separator) | matches(word, '\n') | matches(word, '\r');
            if (found != 0) {
                return Math.min(end, position + (Long.numberOfTrailingZeros(found) >>> 3));
            }
        }
        return end;
    }

    /** The quote that closes a field whose text starts at {@code from}, or {@code end}. */
    static int closingQuote(byte[] text, int from, int end) {
        int position = quote(text, from, end);
        while (position + 1 < end && text[position + 1] == '"') {
            position = quote(text, position + 2, end);
        }
        return position;
    }

    /** Whether text holds a comma, quote or line end. */
    static boolean holdsSyntax(byte[] text, int from, int end) {
        return fieldEnd(text, from, end, (byte) ',') < end || quote(text, from, end) < end;
    }

    static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    /** Sets the top bit of the first matching byte. Bits of later bytes mean nothing. */
    private static long matches(long word, int value) {
        long difference = word ^ (ONES * value);
        return (difference - ONES) & ~difference & (ONES << 7);
    }
}
