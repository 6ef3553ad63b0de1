package io.tarn.internal.parquet.read;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Unpacks little-endian bit fields a word at a time. The arrays must have {@link Buffers#SLACK}.
 *
 * <p>Loops over runs end at a bit position rather than a count. The JIT then leaves them as written; it would give a
 * counted loop a prologue and an epilogue, which cost more than they save on runs this short.
 */
final class Bits {
    /** The widest field that one word holds at any offset within a byte. */
    static final int MAX_WORD_FIELD = 57;

    static final long EVERY_BYTE = 0x0101010101010101L;
    static final long BYTE_SIGNS = 0x8080808080808080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Bits() {}

    static long word(byte[] data, int offset) {
        return (long) LONGS.get(data, offset);
    }

    static void putWord(byte[] data, int offset, long word) {
        LONGS.set(data, offset, word);
    }

    /** The bits from a position on, of which {@link #MAX_WORD_FIELD} are sure to be there. */
    static long from(byte[] data, long bit) {
        return word(data, (int) (bit >>> 3)) >>> (bit & 7);
    }

    /** Ones in the lowest 1 to 64 bits. */
    static long mask(int width) {
        return -1L >>> -width;
    }

    /** Sets the sign of each byte that equals a level. All must be below 128. */
    static long bytesEqualTo(long word, int level) {
        return ~((word ^ (level * EVERY_BYTE)) + ~BYTE_SIGNS) & BYTE_SIGNS;
    }

    /** Unpacks fields of 1 to 32 bits. Overwrites up to seven slots after the last. */
    static void unpack(byte[] data, long bit, int width, int[] out, int from, int count) {
        long end = bit + (long) count * width;
        if (width <= MAX_WORD_FIELD / 8) {
            unpackEightToAWord(data, bit, end, width, out, from);
        } else if (width <= MAX_WORD_FIELD / 4) {
            unpackFourToAWord(data, bit, end, width, out, from);
        } else {
            unpackOneToAWord(data, bit, end, width, out, from);
        }
    }

    private static void unpackEightToAWord(byte[] data, long bit, long end, int width, int[] out, int from) {
        int mask = (int) mask(width);
        for (int i = from; bit < end; i += 8, bit += 8L * width) {
            long word = from(data, bit);
            putFour(word, width, mask, out, i);
            putFour(word >>> (4 * width), width, mask, out, i + 4);
        }
    }

    private static void unpackFourToAWord(byte[] data, long bit, long end, int width, int[] out, int from) {
        int mask = (int) mask(width);
        for (int i = from; bit < end; i += 4, bit += 4L * width) {
            putFour(from(data, bit), width, mask, out, i);
        }
    }

    private static void unpackOneToAWord(byte[] data, long bit, long end, int width, int[] out, int from) {
        int mask = (int) mask(width);
        for (int i = from; bit < end; i++, bit += width) {
            out[i] = (int) from(data, bit) & mask;
        }
    }

    private static void putFour(long word, int width, int mask, int[] out, int at) {
        out[at] = (int) word & mask;
        word >>>= width;
        out[at + 1] = (int) word & mask;
        word >>>= width;
        out[at + 2] = (int) word & mask;
        out[at + 3] = (int) (word >>> width) & mask;
    }
}
