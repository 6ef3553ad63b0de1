package io.tarn.internal.textform;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;

/** Takes apart a number such as {@code -12.50} or {@code 1e-3}. It describes the latest text that it scanned. */
public final class NumberText {
    /** Longer than any double in full, and short enough to keep arithmetic on hostile text quick. */
    public static final int MAX_LENGTH = 1200;

    private static final int MAX_EXPONENT = 9999;
    private static final int SAFE_DOUBLE_DIGITS = 15;
    private static final int SAFE_FLOAT_DIGITS = 6;
    private static final long MAX_EXACT_DOUBLE = 1L << 53;
    private static final long HALF_FLOAT_STEP = 1L << 28;
    private static final double TIE_MARGIN = 0x1p-40;

    private byte[] data = {};
    private char[] characters = {};
    private int start;
    private int end;
    private boolean negative;
    private long digits;
    private int integerDigits;
    private int fractionDigits;
    private int exponent;
    private boolean hasExponent;

    /** Whether the text is a number. */
    public boolean scan(byte[] text, int from, int to) {
        if (from == to || to - from > MAX_LENGTH) {
            return false;
        }
        data = text;
        start = from;
        end = to;
        negative = text[from] == '-';
        int first = negative || text[from] == '+' ? from + 1 : from;
        digits = 0;
        int position = scanDigits(text, first, to);
        integerDigits = position - first;
        fractionDigits = 0;
        if (position < to && text[position] == '.') {
            int fraction = position + 1;
            long rest = Digits.parse(text, fraction, to);
            if (rest == Digits.INVALID) {
                position = scanDigits(text, fraction, to);
            } else {
                digits = digits * PowersOfTen.of(to - fraction) + rest;
                position = to;
            }
            fractionDigits = position - fraction;
        }
        exponent = 0;
        hasExponent = position < to;
        return integerDigits + fractionDigits > 0 && (!hasExponent || scanExponent(position));
    }

    private int scanDigits(byte[] text, int from, int to) {
        long value = digits;
        int position = from;
        int count;
        do {
            count = Digits.count(text, position, to);
            if (count > 0) {
                value = value * PowersOfTen.of(count) + Digits.parseWord(text, position, count);
                position += count;
            }
        } while (count == Long.BYTES);
        digits = value;
        return position;
    }

    private boolean scanExponent(int marker) {
        int position = marker + 1;
        if ((data[marker] | 0x20) != 'e' || position == end) {
            return false;
        }
        boolean below = data[position] == '-';
        if ((below || data[position] == '+') && ++position == end) {
            return false;
        }
        for (; position < end; position++) {
            int digit = data[position] - '0';
            exponent = exponent * 10 + digit;
            if (digit < 0 || digit > 9 || exponent > MAX_EXPONENT) {
                return false;
            }
        }
        exponent = below ? -exponent : exponent;
        return true;
    }

    public int integerDigits() {
        return integerDigits;
    }

    public int fractionDigits() {
        return fractionDigits;
    }

    public boolean hasExponent() {
        return hasExponent;
    }

    /** Whether the text has a plus sign or leading zeros, as codes and telephone numbers do. */
    public boolean isPadded() {
        return data[start] == '+' || (integerDigits > 1 && data[negative ? start + 1 : start] == '0');
    }

    /** Whether the number is whole and fits a BIGINT. */
    public boolean fitsLong() {
        if (unscaled(0) != PowersOfTen.INEXACT) {
            return true;
        }
        BigDecimal value = toBigDecimal().stripTrailingZeros();
        return value.scale() <= 0 && value.toBigInteger().bitLength() < Long.SIZE;
    }

    /** Whether a DOUBLE keeps every digit. */
    public boolean fitsDouble() {
        return isSafe(SAFE_DOUBLE_DIGITS) || !Double.isNaN(toDouble());
    }

    /** The number times ten to the {@code scale}; {@code INEXACT} also where only {@link #toBigDecimal} can tell. */
    long unscaled(int scale) {
        int length = integerDigits + fractionDigits;
        if (length > PowersOfTen.MAX_EXPONENT + 1 || digits < 0) {
            return PowersOfTen.INEXACT;
        }
        return PowersOfTen.shift(negative ? -digits : digits, scale + exponent - fractionDigits);
    }

    BigDecimal toBigDecimal() {
        return new BigDecimal(text());
    }

    /** The nearest double, or NaN if that loses a digit. */
    double toDouble() {
        double value = nearestDouble();
        return isSafe(SAFE_DOUBLE_DIGITS) || isSpelledBy(value, NumberOutput.toString(value, true))
                ? value
                : Double.NaN;
    }

    double nearestDouble() {
        if (hasExactParts()) {
            // Both operands are exact, so the quotient is correctly rounded.
            double magnitude = (double) digits / (double) PowersOfTen.of(fractionDigits);
            return negative ? -magnitude : magnitude;
        }
        double magnitude = hasWholeParts() ? correctedQuotient() : Double.NaN;
        if (Double.isNaN(magnitude)) {
            return NumberInput.parseDouble(characters(), 0, end - start, true);
        }
        return negative ? -magnitude : magnitude;
    }

    /** Divides digits that a double cannot hold, and corrects by the remainder. NaN if that ends too near a tie. */
    private double correctedQuotient() {
        double divisor = (double) PowersOfTen.of(fractionDigits);
        double rounded = (double) digits;
        double quotient = rounded / divisor;
        double correction = (Math.fma(-quotient, divisor, rounded) + (double) (digits - (long) rounded)) / divisor;
        double result = quotient + correction * (1 + TIE_MARGIN);
        return result == quotient + correction * (1 - TIE_MARGIN) ? result : Double.NaN;
    }

    private boolean hasWholeParts() {
        return !hasExponent && integerDigits + fractionDigits <= PowersOfTen.MAX_EXPONENT;
    }

    float nearestFloat() {
        if (hasExactParts()) {
            double value = nearestDouble();
            // Rounding twice goes wrong only from exactly between two floats.
            if ((Double.doubleToRawLongBits(value) & (2 * HALF_FLOAT_STEP - 1)) != HALF_FLOAT_STEP) {
                return (float) value;
            }
        }
        return NumberInput.parseFloat(characters(), 0, end - start, true);
    }

    private boolean hasExactParts() {
        return hasWholeParts() && digits <= MAX_EXACT_DOUBLE;
    }

    private char[] characters() {
        if (characters.length < end - start) {
            characters = new char[2 * (end - start)];
        }
        for (int i = start; i < end; i++) {
            characters[i - start] = (char) data[i];
        }
        return characters;
    }

    /** The nearest float, or NaN if that loses a digit. */
    float toFloat() {
        float value = nearestFloat();
        return isSafe(SAFE_FLOAT_DIGITS) || isSpelledBy(value, NumberOutput.toString(value, true)) ? value : Float.NaN;
    }

    private boolean isSafe(int maxDigits) {
        return !hasExponent && integerDigits + fractionDigits <= maxDigits;
    }

    /** Whether the text is the value's shortest spelling, or the value rounded to as many digits as the text has. */
    private boolean isSpelledBy(double value, String shortest) {
        if (Double.isInfinite(value)) {
            return false;
        }
        if (shortest.equals(text())) {
            return true;
        }
        BigDecimal written = toBigDecimal();
        if (!hasExponent && fractionDigits == 0) {
            return written.compareTo(new BigDecimal(value)) == 0;
        }
        return written.compareTo(new BigDecimal(shortest)) == 0
                || written.compareTo(new BigDecimal(value).setScale(written.scale(), RoundingMode.HALF_EVEN)) == 0;
    }

    private String text() {
        return new String(data, start, end - start, StandardCharsets.ISO_8859_1);
    }
}
