package io.tarn.internal.words;

import java.util.List;

/** Spells amounts for summaries, without the locale data that String.format takes some 20 ms to load. */
public final class Amounts {
    private static final List<String> SIZE_UNITS = List.of("KB", "MB", "GB", "TB", "PB", "EB");

    private Amounts() {}

    /** Such as "1 row" or "12,345 rows". */
    public static String count(long count, String noun) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int i = digits.length() - 3; i > 0; i -= 3) {
            digits.insert(i, ',');
        }
        return digits + " " + noun + (count == 1 ? "" : "s");
    }

    public static String size(long bytes) {
        int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
        return power == 0
                ? count(bytes, "byte")
                : tenths((double) bytes / (double) (1L << (10 * power))) + " " + SIZE_UNITS.get(power - 1);
    }

    public static String seconds(long nanos) {
        return tenths((double) nanos / 1e9) + " s";
    }

    private static String tenths(double value) {
        long tenths = Math.round(value * 10);
        return tenths / 10 + "." + tenths % 10;
    }
}
