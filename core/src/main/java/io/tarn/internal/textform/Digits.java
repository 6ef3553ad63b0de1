package io.tarn.internal.textform;

/** Reads runs of decimal digits eight at a time, so that their varying lengths cost no mispredicted branch. */
final class Digits {
    static final int MAX_COUNT = 16;
    static final long INVALID = -1;

    private static final long ZEROS = 0x3030303030303030L;

    private Digits() {}

    /** The value of 1 to {@link #MAX_COUNT} digits, or {@link #INVALID} for any other text. */
    static long parse(byte[] text, int start, int end) {
        int count = end - start;
        if (count > 0 && count <= Long.BYTES) {
            return parseWord(text, start, count);
        }
        if (count <= 0 || count > MAX_COUNT) {
            return INVALID;
        }
        long high = parseWord(text, start, count - Long.BYTES);
        long low = parseWord(text, end - Long.BYTES, Long.BYTES);
        return (high | low) < 0 ? INVALID : high * 100_000_000 + low;
    }

    /** How many digits come next, up to eight. */
    static int count(byte[] text, int start, int end) {
        return Math.min(
                end - start, Long.numberOfTrailingZeros(nonDigits(ByteSearch.wordAt(text, start) ^ ZEROS)) >>> 3);
    }

    /** The value of the digits on both sides of a point, up to {@link #MAX_COUNT} in all, or {@link #INVALID}. */
    static long parseAround(byte[] text, int start, int point, int end) {
        if (point <= start) {
            return INVALID;
        }
        if (end - start <= Long.BYTES) {
            long word = ByteSearch.wordAt(text, start);
            long before = (1L << (Byte.SIZE * (point - start))) - 1;
            return valueOf((word & before) | ((word >>> Byte.SIZE) & ~before), end - start - 1);
        }
        long whole = parse(text, start, point);
        long fraction = parse(text, point + 1, end);
        return (whole | fraction) < 0 ? INVALID : whole * PowersOfTen.of(end - point - 1) + fraction;
    }

    /** The value of 1 to 8 digits, or {@link #INVALID}. */
    static long parseWord(byte[] text, int start, int count) {
        return valueOf(ByteSearch.wordAt(text, start), count);
    }

    /** Eight digits as four numbers of two, each in 16 bits and the first lowest; or {@link #INVALID}. */
    static long pairsOf(long word) {
        return nonDigits(word ^ ZEROS) == 0 ? joinPairs(word ^ ZEROS) : INVALID;
    }

    private static long valueOf(long word, int count) {
        long digits = (word ^ ZEROS) << (Long.SIZE - Byte.SIZE * count);
        // Neighbours are joined into numbers of two digits, then of four, then of eight.
        long fours = ((joinPairs(digits) * ((100 << 16) + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return nonDigits(digits) == 0 ? (fours * ((10_000L << 32) + 1)) >>> 32 : INVALID;
    }

    private static long joinPairs(long digits) {
        return ((digits * ((10 << 8) + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    }

    /** Sets the top bit of the first byte above 9. */
    private static long nonDigits(long values) {
        return ((values + 0x7676767676767676L) | values) & 0x8080808080808080L;
    }
}
