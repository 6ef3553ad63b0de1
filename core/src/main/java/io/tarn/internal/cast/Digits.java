package io.tarn.internal.cast;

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

    /** The value of 1 to 8 digits, or {@link #INVALID}. */
    static long parseWord(byte[] text, int start, int count) {
        long digits = (ByteSearch.wordAt(text, start) ^ ZEROS) << (Long.SIZE - Byte.SIZE * count);
        // Neighbours are joined into numbers of two digits, then of four, then of eight.
        long value = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        value = (value * 100 + (value >>> 16)) & 0x0000FFFF0000FFFFL;
        value = (value * 10_000 + (value >>> 32)) & 0xFFFFFFFFL;
        return nonDigits(digits) == 0 ? value : INVALID;
    }

    /** Sets the top bit of the first byte above 9. */
    private static long nonDigits(long values) {
        return ((values + 0x7676767676767676L) | values) & 0x8080808080808080L;
    }
}
