package io.tarn.internal.textform;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.types.DataType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Writes the text form of one type, which {@link TextParser} reads back as the same value. Thread-safe. */
public final class TextFormatter {
    private static final int SECONDS_PER_DAY = 86_400;
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private static final int SHORT_FRACTION_DIGITS = 8;

    private final DataType type;
    private final Spelling spelling;
    private final TypeKind kind;
    private final int scale;
    private final @Nullable JsonFormatter nested;

    public TextFormatter(DataType type) {
        this(type, Spelling.PLAIN);
    }

    public TextFormatter(DataType type, Spelling spelling) {
        this.type = type;
        this.spelling = spelling;
        this.kind = type.kind();
        this.scale = type instanceof ScalarType scalar ? scalar.scale() : 0;
        this.nested = type instanceof ScalarType ? null : new JsonFormatter(type);
    }

    /** Appends a value that is not null. */
    public void append(Vector values, int row, TextBuffer text) {
        switch (kind) {
            case BOOLEAN -> text.append(((IntVector) values).getBoolean(row) ? "true" : "false");
            case TINYINT, SMALLINT, INT -> text.appendLong(((IntVector) values).get(row));
            case BIGINT -> text.appendLong(((LongVector) values).get(row));
            case FLOAT -> text.append(NumberOutput.toString(((IntVector) values).getFloat(row), true));
            case DOUBLE -> appendDouble(((LongVector) values).getDouble(row), text);
            case DECIMAL -> appendDecimal(values, row, text);
            case CHAR, VARCHAR -> appendText((BytesVector) values, row, text);
            case BINARY, VARBINARY -> {
                byte[] bytes = ((BytesVector) values).getBytes(row);
                if (spelling.paimon()) {
                    byte[] encoded = Base64.getEncoder().encode(bytes);
                    text.append(encoded, 0, encoded.length);
                } else {
                    appendBinary(bytes, text);
                }
            }
            case DATE -> appendDate(((IntVector) values).get(row), text);
            case TIME -> {
                int millis = ((IntVector) values).get(row);
                appendTime(millis / 1000, millis % 1000 * 1_000_000L, 0, text);
            }
            case TIMESTAMP, TIMESTAMP_LTZ -> appendTimestamp(values, row, text);
            case ARRAY, MAP, MULTISET, ROW -> requireNonNull(nested).append(values, row, text);
        }
    }

    /** No two numbers of 15 digits are the same double, so one that reads back is the shortest spelling. */
    private static void appendDouble(double value, TextBuffer text) {
        double magnitude = Math.abs(value);
        long unit = PowersOfTen.of(SHORT_FRACTION_DIGITS);
        long units = Math.round(magnitude * (double) unit);
        if (magnitude < 1e-3 || !(magnitude < 1e7) || (double) units / (double) unit != magnitude) {
            text.append(NumberOutput.toString(value, true));
            return;
        }
        if (value < 0) {
            text.append('-');
        }
        text.appendLong(units / unit);
        appendFraction(units % unit, SHORT_FRACTION_DIGITS, 1, text);
    }

    /** Leaves out the zeros at the end, down to {@code minDigits}. */
    private static void appendFraction(long fraction, int digits, int minDigits, TextBuffer text) {
        long rest = fraction;
        int count = digits;
        while (count > minDigits && rest % 10 == 0) {
            rest /= 10;
            count--;
        }
        if (count > 0) {
            text.append('.');
            text.appendDigits(rest, count);
        }
    }

    private void appendDecimal(Vector values, int row, TextBuffer text) {
        if (values instanceof WideVector wide && !isSmall(wide, row)) {
            text.append(new BigDecimal(wide.getBigInteger(row), scale).toPlainString());
            return;
        }
        long unscaled = values instanceof WideVector wide ? wide.low()[row] : ((LongVector) values).get(row);
        if (unscaled < 0) {
            text.append('-');
        }
        text.appendLong(Math.abs(unscaled) / PowersOfTen.of(scale));
        if (scale > 0) {
            text.append('.');
            text.appendDigits(Math.abs(unscaled), scale);
        }
    }

    private boolean isSmall(WideVector decimals, int row) {
        long low = decimals.low()[row];
        return decimals.high()[row] == low >> 63 && low != Long.MIN_VALUE && scale <= PowersOfTen.MAX_EXPONENT;
    }

    private static void appendText(BytesVector values, int row, TextBuffer text) {
        long span = values.spanAt(row);
        text.append(values.data(), BytesVector.startOf(span), BytesVector.lengthOf(span));
    }

    private static void appendBinary(byte[] bytes, TextBuffer text) {
        for (byte value : bytes) {
            if (value >= ' ' && value <= '~' && value != '\\') {
                text.append((char) value);
            } else {
                text.append('\\');
                text.append('x');
                text.append(HEX.toHighHexDigit(value));
                text.append(HEX.toLowHexDigit(value));
            }
        }
    }

    private void appendTimestamp(Vector values, int row, TextBuffer text) {
        long ticks;
        long nanos = 0;
        int digits = 3;
        if (values instanceof WideVector wide) {
            ticks = wide.high()[row];
            nanos = wide.low()[row];
        } else {
            ticks = ((LongVector) values).get(row);
            digits = ((ScalarType) type).tickDigits();
        }
        long second = Math.floorDiv(ticks, PowersOfTen.of(digits));
        nanos += Math.floorMod(ticks, PowersOfTen.of(digits)) * PowersOfTen.of(9 - digits);
        int offset = kind == TypeKind.TIMESTAMP_LTZ ? spelling.offsetAtInstant(second) : 0;
        // The second pass of an hour that the clocks repeat cannot be told from the first without a zone.
        boolean namesZone = kind == TypeKind.TIMESTAMP_LTZ
                && (!spelling.paimon() || spelling.offsetAtLocalTime(second + offset) != offset);
        second += namesZone ? 0 : offset;
        appendDate(Math.floorDiv(second, SECONDS_PER_DAY), text);
        text.append(' ');
        appendTime(
                Math.floorMod(second, SECONDS_PER_DAY),
                nanos,
                spelling.paimon() ? ((ScalarType) type).precision() : 0,
                text);
        if (namesZone) {
            text.append('Z');
        }
    }

    private static void appendDate(long epochDay, TextBuffer text) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        int year = date.getYear();
        if (year < 0 || year > 9999) {
            text.append(year < 0 ? '-' : '+');
        }
        text.appendDigits(Math.abs(year), Math.max(4, PowersOfTen.digitsOf(Math.abs(year))));
        text.append('-');
        text.appendDigits(date.getMonthValue(), 2);
        text.append('-');
        text.appendDigits(date.getDayOfMonth(), 2);
    }

    private static void appendTime(int secondOfDay, long nanos, int minDigits, TextBuffer text) {
        text.appendDigits(secondOfDay / 3600, 2);
        text.append(':');
        text.appendDigits(secondOfDay / 60 % 60, 2);
        text.append(':');
        text.appendDigits(secondOfDay % 60, 2);
        appendFraction(nanos, 9, minDigits, text);
    }
}
