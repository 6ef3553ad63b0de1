package io.tarn.internal.cast;

import io.tarn.data.Units;
import io.tarn.internal.textform.NumberText;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Values as text in Paimon's casts, which differ from {@link TextForm}. Its odd readings of dates and times, such as a
 * bare number, are refused rather than guessed.
 */
public final class PaimonText {
    private static final Set<String> TRUE = Set.of("true", "t", "yes", "y", "1");
    private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "0");
    private static final Pattern WHOLE = Pattern.compile("([+-]?)(?=[\\d.])(\\d*)(?:\\.\\d*)?");
    private static final String CLOCK = "(\\d{1,2}):(\\d{1,2}):(\\d{1,2})(?:\\.(\\d{1,9}))?";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern DATE_TIME = Pattern.compile("(\\d{4})-(\\d{1,2})-(\\d{1,2})(?:([ T])" + CLOCK + ")?");

    private PaimonText() {}

    /** Partitions are named so too. */
    public static String format(ScalarType type, Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof LocalDateTime time) {
            return time.toLocalDate() + " " + clock(time.toLocalTime(), type.precision());
        }
        if (value instanceof LocalTime time) {
            // The digits stop where only zeros are left, but there is at least one.
            long millis = time.toNanoOfDay() / 1_000_000;
            int needed = millis % 100 == 0 ? 1 : millis % 10 == 0 ? 2 : 3;
            return clock(time, Math.min(needed, type.precision()));
        }
        return value.toString();
    }

    private static String clock(LocalTime time, int digits) {
        String fraction = String.valueOf(1_000_000_000 + time.toNanoOfDay() % 1_000_000_000)
                .substring(1, 1 + digits);
        return DateTimeFormatter.ISO_LOCAL_TIME.format(time.withNano(0)) + (digits == 0 ? "" : "." + fraction);
    }

    /** A value that is yet to be fitted to the type. Bad text is an {@link IllegalArgumentException}. */
    static Object parse(String text, ScalarType type) {
        return switch (type.kind()) {
            case BOOLEAN -> flag(text.toLowerCase(Locale.ROOT));
            case TINYINT, SMALLINT, INT, BIGINT -> whole(match(WHOLE, text), type);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL -> decimal(text);
            case TIME -> time(match(TIME, text), 1).plusNanos(500_000);
            case DATE, TIMESTAMP, TIMESTAMP_LTZ -> dateTime(match(DATE_TIME, text), type);
            default -> text;
        };
    }

    /** Parsing takes time by the square of the length. */
    private static BigDecimal decimal(String text) {
        require(text.length() <= NumberText.MAX_LENGTH);
        return new BigDecimal(text);
    }

    private static Boolean flag(String text) {
        require(TRUE.contains(text) || FALSE.contains(text));
        return TRUE.contains(text);
    }

    private static Long whole(Matcher parts, ScalarType type) {
        long value = Long.parseLong(parts.group(1) + "0" + parts.group(2));
        require(value >= Units.min(type).longValue() && value <= Units.max(type).longValue());
        return value;
    }

    private static LocalDateTime dateTime(Matcher parts, ScalarType type) {
        LocalDate date = LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
        require(type.kind() != TypeKind.DATE || !"T".equals(parts.group(4)));
        return parts.group(4) == null ? date.atStartOfDay() : date.atTime(time(parts, 5));
    }

    private static LocalTime time(Matcher parts, int first) {
        String fraction = Objects.requireNonNullElse(parts.group(first + 3), "");
        return LocalTime.of(
                number(parts, first),
                number(parts, first + 1),
                number(parts, first + 2),
                Integer.parseInt(fraction + "0".repeat(9 - fraction.length())));
    }

    private static int number(Matcher parts, int group) {
        return Integer.parseInt(parts.group(group));
    }

    private static Matcher match(Pattern pattern, String text) {
        Matcher parts = pattern.matcher(text);
        require(parts.matches());
        return parts;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException();
        }
    }
}
