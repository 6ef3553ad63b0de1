package io.tarn.internal.textform;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Finds bytes eight at a time. Each search gives the position of the first match, or {@code end}. */
public final class ByteSearch {
    /** A buffer is searched fastest if it is this much longer than its text. */
    public static final int SLACK = Long.BYTES;

    static final int PAIR_BYTES = 2 * Long.BYTES;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long TOP_BITS = ONES << 7;

    private ByteSearch() {}

    public static int find(byte[] text, int from, int end, byte first, byte second) {
        for (int position = from; position < end; position += Long.BYTES) {
            long word = wordAt(text, position);
            long found = matches(word, first) | matches(word, second);
            if (found != 0) {
                return firstOf(found, position, end);
            }
        }
        return end;
    }

    public static int find(byte[] text, int from, int end, byte first, byte second, byte third, byte fourth) {
        for (int position = from; position < end; position += Long.BYTES) {
            long word = wordAt(text, position);
            long found = matches(word, first) | matches(word, second) | matches(word, third) | matches(word, fourth);
            if (found != 0) {
                return firstOf(found, position, end);
            }
        }
        return end;
    }

    /** Finds a double quote, a backslash or a control character. Most values end before a loop would be set up. */
    static int findJsonSyntax(byte[] text, int from, int end) {
        int passed = from > text.length - PAIR_BYTES
                ? -1
                : beforeJsonSyntax(wholeWordAt(text, from), wholeWordAt(text, from + Long.BYTES));
        return passed >= 0 && passed < PAIR_BYTES ? Math.min(end, from + passed) : findLaterJsonSyntax(text, from, end);
    }

    /** How many bytes of two words come before one of those. Their varying count costs no mispredicted branch. */
    static int beforeJsonSyntax(long first, long second) {
        return firstOfPair(jsonSyntax(first), jsonSyntax(second));
    }

    static int findLaterJsonSyntax(byte[] text, int from, int end) {
        int position = from;
        while (position < end && position <= text.length - PAIR_BYTES) {
            long first = jsonSyntax(wholeWordAt(text, position));
            long second = jsonSyntax(wholeWordAt(text, position + Long.BYTES));
            if ((first | second) != 0) {
                return Math.min(end, position + firstOfPair(first, second));
            }
            position += PAIR_BYTES;
        }
        while (position < end && (jsonSyntax(text[position]) & 0x80) == 0) {
            position++;
        }
        return Math.min(end, position);
    }

    /** With its second bit flipped, a quote is the next byte above the control characters. */
    private static long jsonSyntax(long word) {
        return (((word ^ (ONES * 2)) - ONES * '!') | ((word ^ (ONES * '\\')) - ONES)) & ~word & TOP_BITS;
    }

    private static int firstOfPair(long first, long second) {
        int bits = Long.numberOfTrailingZeros(first);
        return (bits + (Long.numberOfTrailingZeros(second) & -(bits >>> 6))) >>> 3;
    }

    /** For a position that eight bytes follow. */
    static long wholeWordAt(byte[] text, int position) {
        return (long) WORDS.get(text, position);
    }

    /** Whether the text before {@code end} goes on with some bytes. */
    public static boolean startsWith(byte[] text, int from, int end, byte[] prefix) {
        return end - from >= prefix.length && Arrays.equals(text, from, from + prefix.length, prefix, 0, prefix.length);
    }

    static long wordAt(byte[] text, int position) {
        return position <= text.length - Long.BYTES ? wholeWordAt(text, position) : lastWord(text, position);
    }

    private static long lastWord(byte[] text, int position) {
        long word = 0;
        for (int i = text.length - 1; i >= position; i--) {
            word = word << Byte.SIZE | (text[i] & 0xFF);
        }
        return word;
    }

    private static int firstOf(long found, int position, int end) {
        return Math.min(end, position + (Long.numberOfTrailingZeros(found) >>> 3));
    }

    /** Sets the top bit of the first matching byte. Bits of later bytes mean nothing. */
    private static long matches(long word, byte value) {
        long difference = word ^ (ONES * (value & 0xFF));
        return (difference - ONES) & ~difference & TOP_BITS;
    }
}
