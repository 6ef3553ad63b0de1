package io.tarn.internal.textform;

import java.util.Arrays;

/** Decimal arithmetic within 64 bits. */
public final class PowersOfTen {
    static final int MAX_EXPONENT = 18;

    /** Stands for a result that has a fraction or does not fit a long. */
    public static final long INEXACT = Long.MIN_VALUE;

    private static final long[] POWERS = new long[MAX_EXPONENT + 1];

    static {
        Arrays.setAll(POWERS, i -> i == 0 ? 1 : POWERS[i - 1] * 10);
    }

    private PowersOfTen() {}

    public static long of(int exponent) {
        return POWERS[exponent];
    }

    /** The length of a number that is not negative. */
    static int digitsOf(long value) {
        // 1233 / 4096 is just below log10(2), so the estimate is right or one short.
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >>> 12;
        return (value | 1) >= POWERS[estimate] ? estimate + 1 : estimate;
    }

    /** The value times ten to the {@code exponent}, or {@link #INEXACT}. */
    public static long shift(long value, int exponent) {
        if (exponent == 0) {
            return value;
        }
        if (Math.abs(exponent) > MAX_EXPONENT) {
            return INEXACT;
        }
        long factor = POWERS[Math.abs(exponent)];
        if (exponent < 0) {
            return value % factor == 0 ? value / factor : INEXACT;
        }
        long product = value * factor;
        return Math.multiplyHigh(value, factor) == product >> 63 ? product : INEXACT;
    }
}
